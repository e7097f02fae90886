import { build } from 'esbuild';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ROOT } from './launcher/places.js';
import { licencesOf } from './licences.js';

/** @typedef {{ path: string, contents: Uint8Array }} Output */

/** Packages with compiled parts, which load from node_modules. All others are bundled. */
const NATIVE_PACKAGES = ['better-sqlite3', 'nodejieba', '@napi-rs/keyring'];

const OAUTH_VARIABLES = [
  'MAILSIFT_GOOGLE_CLIENT_ID',
  'MAILSIFT_GOOGLE_CLIENT_SECRET',
  'MAILSIFT_MICROSOFT_CLIENT_ID',
];

/** Bundled CommonJS packages still ask for Node's own modules with `require`. */
const PROVIDE_REQUIRE =
  "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);";

/** A Mailsift that is still running may yet load a chunk of the build that it started from. */
const KEEP_OLD_CHUNKS_MS = 24 * 3_600_000;

/** @param {Record<string, string>} entries */
const present = (entries) =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(join(ROOT, path))));

function workerEntries() {
  const paths = readdirSync(join(ROOT, 'main'), { recursive: true, encoding: 'utf8' });
  const workers = paths.filter((path) => path.endsWith('-worker.ts'));
  return Object.fromEntries(workers.map((path) => [basename(path, '.ts'), join('main', path)]));
}

function oauthDefinitions() {
  const given = OAUTH_VARIABLES.filter((name) => process.env[name]);
  return Object.fromEntries(given.map((name) => [`process.env.${name}`, JSON.stringify(process.env[name])]));
}

/** @param {import('esbuild').BuildOptions} options */
function compile(options) {
  return build({
    ...options,
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
}

const FOR_NODE = /** @satisfies {import('esbuild').BuildOptions} */ ({
  platform: 'node',
  target: 'node22',
  external: ['electron', ...NATIVE_PACKAGES],
});

/** Splitting keeps a lazy import lazy. */
const AS_MODULES = /** @type {const} */ ({ format: 'esm', splitting: true, chunkNames: 'chunk-[hash]' });

/**
 * @param {string} outdir
 * @param {Record<string, string>} entries
 */
function compileForNode(outdir, entries) {
  const banner = { js: PROVIDE_REQUIRE };
  return compile({
    ...FOR_NODE,
    ...AS_MODULES,
    entryPoints: present(entries),
    outdir,
    banner,
    define: oauthDefinitions(),
  });
}

/** The command line and the window build apart, so that a command never waits for the window's build. */
const PARTS = /** @satisfies {Record<string, (outdir: string) => ReturnType<typeof compile>[]>} */ ({
  workers: (outdir) => [compileForNode(outdir, workerEntries())],
  cli: (outdir) => [compileForNode(outdir, { cli: 'main/cli/main.ts' })],
  window: (outdir) => [
    compileForNode(outdir, { shell: 'main/shell/main.ts' }),
    // A sandboxed preload script cannot be a module.
    compile({
      ...FOR_NODE,
      entryPoints: ['main/shell/preload.ts'],
      format: 'cjs',
      outfile: join(outdir, 'preload.cjs'),
    }),
    compile({
      ...AS_MODULES,
      entryPoints: present({ main: 'renderer/main.tsx', index: 'renderer/index.html' }),
      outdir: join(outdir, 'renderer'),
      target: 'chrome146',
      minify: true,
      loader: { '.html': 'copy', '.svg': 'dataurl', '.woff2': 'file' },
      define: { 'process.env.NODE_ENV': '"production"' },
    }),
  ],
});

/** @typedef {keyof typeof PARTS} Part */

/**
 * @param {string} outdir
 * @returns {Output[]}
 */
function icons(outdir) {
  const folder = join(ROOT, 'build', 'icons');
  return readdirSync(folder).map((name) => ({
    path: join(outdir, 'icons', name),
    contents: readFileSync(join(folder, name)),
  }));
}

/**
 * @param {Part} part
 * @param {string} outdir
 * @returns {Promise<Output[]>}
 */
async function outputsOf(part, outdir) {
  const results = await Promise.all(PARTS[part](outdir));
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return [
    ...results.flatMap(({ outputFiles }) => outputFiles),
    { path: join(outdir, 'licences', `${part}.txt`), contents: Buffer.from(licencesOf(inputs)) },
    ...(part === 'window' ? icons(outdir) : []),
  ];
}

/** @param {string} path */
const isChunk = (path) => basename(path).startsWith('chunk-');

/** @param {Output} output */
function replaceFile({ path, contents }) {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, contents);
  renameSync(draft, path);
}

/** @param {string} outdir A folder in which every part has just been built. */
export function removeOldChunks(outdir) {
  for (const name of readdirSync(outdir, { recursive: true, encoding: 'utf8' }).filter(isChunk)) {
    const stats = statSync(join(outdir, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > KEEP_OLD_CHUNKS_MS) rmSync(join(outdir, name), { force: true });
  }
}

/**
 * Builds parts of the app into a folder. Chunks are named by their contents and land before the entries
 * that import them, so a Mailsift that starts meanwhile finds whole files.
 * @param {string} outdir
 * @param {Part[]} parts
 */
export async function bundle(outdir, parts) {
  const outputs = (await Promise.all(parts.map((part) => outputsOf(part, outdir)))).flat();
  mkdirSync(outdir, { recursive: true });
  outputs.filter(({ path }) => isChunk(path)).forEach(replaceFile);
  outputs.filter(({ path }) => !isChunk(path)).forEach(replaceFile);
}
