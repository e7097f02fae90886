// The lint rule that keeps imports pointing one way.
import { isBuiltin } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';
import { ROOT } from './launcher/places.js';

const SERVICES = ['main/accounts', 'main/imap', 'main/store', 'main/mail', 'main/classifier'];

/**
 * The engine from the top down. Each part may import those below it. `main/engine` stands for the small
 * tools that lie directly in that folder.
 */
const ENGINE = [
  'main/engine/engine.ts',
  'main/engine/sample',
  'main/engine/api',
  'main/engine/mailbox',
  'main/engine/context.ts',
  'main/engine/learner',
  'main/engine/workers',
  'main/engine/policy',
  'main/engine',
];

/**
 * The folders that each may import besides itself and `shared`.
 * @type {Record<string, string[]>}
 */
const MAY_IMPORT = {
  renderer: [],
  'main/shell': ENGINE,
  'main/cli': ['main/lab', ...ENGINE],
  'main/lab': [...ENGINE, ...SERVICES],
  ...Object.fromEntries(
    ENGINE.map((part, at) => [part, [...ENGINE.slice(at + 1), ...SERVICES, 'main/network']]),
  ),
  // Pure: what it says of its arguments is all that it does.
  'main/engine/policy': ['main/engine', 'main/mail'],
  ...Object.fromEntries(SERVICES.map((folder) => [folder, []])),
  'main/accounts': ['main/network'],
  'main/imap': ['main/network'],
  'main/network': [],
  shared: [],
};

/** @type {Record<string, string | undefined>} */
const ONLY_IMPORTER = {
  electron: 'main/shell',
  react: 'renderer',
  'react-dom': 'renderer',
  imapflow: 'main/imap',
  'better-sqlite3': 'main/store',
  mailparser: 'main/mail',
  nodejieba: 'main/mail',
};

const WITHOUT_NODE = ['renderer', 'shared', 'main/classifier'];

/** @param {string} file */
function folderOf(file) {
  const path = relative(ROOT, file).replaceAll(sep, '/');
  return Object.keys(MAY_IMPORT).find((folder) => `${path}/`.startsWith(`${folder}/`)) ?? path;
}

/**
 * @param {string} file
 * @param {string} specifier
 */
export function mayImport(file, specifier) {
  const folder = folderOf(file);
  if (isBuiltin(specifier)) return !WITHOUT_NODE.includes(folder);
  if (!specifier.startsWith('.')) return (ONLY_IMPORTER[specifier.split('/')[0]] ?? folder) === folder;
  const allowed = [folder, 'shared', 'package.json', ...(MAY_IMPORT[folder] ?? [])];
  return allowed.includes(folderOf(resolve(dirname(file), specifier)));
}

/** @type {import('eslint').Rule.RuleModule} */
export const importDirections = {
  meta: { type: 'problem', messages: { crossing: '{{folder}} may not import {{specifier}}.' } },
  create(context) {
    /** @param {Extract<import('eslint').Rule.Node, { source?: unknown }>} node */
    function check({ source }) {
      if (source?.type !== 'Literal') return;
      const specifier = String(source.value);
      if (mayImport(context.filename, specifier)) return;
      const data = { folder: folderOf(context.filename), specifier };
      context.report({ node: source, messageId: 'crossing', data });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
