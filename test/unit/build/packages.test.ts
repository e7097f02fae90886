import { globSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import typescript from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../../../build/launcher/places.js';
import manifest from '../../../package.json' with { type: 'json' };

/** docs/development.md says why. */
const NEEDED_BY_OTHERS = ['@mapbox/node-pre-gyp', 'react-is'];
const RUN_AS_COMMANDS = ['prettier'];
/** What TypeScript's scan passes over: `createRequire`, and types in JSDoc. */
const OTHER_IMPORT = /(?:createRequire\([\w.]+\)(?:\.resolve)?|\{[^\n']*\bimport)\('([^']+)'\)/g;

function packagesIn(...patterns: string[]): string[] {
  const specifiers = globSync(patterns, { cwd: ROOT }).flatMap((path) => {
    const source = readFileSync(join(ROOT, path), 'utf8');
    const { importedFiles } = typescript.preProcessFile(source, true, true);
    return [
      ...importedFiles.map(({ fileName }) => fileName),
      ...[...source.matchAll(OTHER_IMPORT)].map(([, specifier]) => specifier),
    ];
  });
  return specifiers
    .filter((specifier) => !specifier.startsWith('.') && !isBuiltin(specifier))
    .map((specifier) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/'));
}

const sorted = (names: string[]) => [...new Set(names)].sort();
const dependencies = Object.keys(manifest.dependencies);
const declared = [...dependencies, ...Object.keys(manifest.devDependencies)];
// Electron is the runtime, which the launcher fetches.
const inProduct = packagesIn(
  '{main,renderer,shared}/**/*.{ts,tsx,cjs}',
  'build/{bundle.js,launcher/*.js}',
).filter((name) => name !== 'electron');

test('an installed Mailsift gets the packages that it imports, and no others', () => {
  expect(sorted(dependencies)).toEqual(sorted([...inProduct, ...NEEDED_BY_OTHERS]));
});

test('the other declared packages are those that the build and the tests use', () => {
  const inTools = packagesIn('{build,test}/**/*.{ts,tsx,js,cjs}', '*.js');
  // A package of types counts as the package that it describes.
  const described = declared.map((name) => name.replace('@types/', '')).filter((name) => name !== 'node');
  expect(sorted(described)).toEqual(
    sorted([...inProduct, ...inTools, ...NEEDED_BY_OTHERS, ...RUN_AS_COMMANDS]),
  );
});
