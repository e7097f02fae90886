import { build } from 'esbuild';
import {
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { APP, NATIVE_PACKAGES, ROOT, packageFolder } from './launcher/places.js';
import { licencesOf } from './licences.js';

/** @typedef {{ path: string, contents: Uint8Array }} Output */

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
    // Given here because esbuild reads no tsconfig.json below node_modules, where an installed package lies.
    tsconfigRaw: { compilerOptions: { jsx: 'react-jsx', verbatimModuleSyntax: true } },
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

/**
 * @param {string} part
 * @param {string} outdir
 * @param {Record<string, string>} entries
 */
function compileForNode(part, outdir, entries) {
  const banner = { js: PROVIDE_REQUIRE };
  return compile({
    ...FOR_NODE,
    format: 'esm',
    // Splitting keeps a lazy import lazy.
    splitting: true,
    chunkNames: `chunk-${part}-[hash]`,
    entryPoints: entries,
    outdir,
    banner,
    define: oauthDefinitions(),
  });
}

/** The command line and the window build apart, so that a command never waits for the window's build. */
const PARTS = /** @satisfies {Record<string, (outdir: string) => ReturnType<typeof compile>[]>} */ ({
  workers: (outdir) => [compileForNode('workers', outdir, workerEntries())],
  cli: (outdir) => [compileForNode('cli', outdir, { cli: 'main/cli/main.ts' })],
  window: (outdir) => [
    compileForNode('window', outdir, { shell: 'main/shell/main.ts' }),
    // A sandboxed preload script cannot be a module.
    compile({
      ...FOR_NODE,
      entryPoints: ['main/shell/preload.ts'],
      format: 'cjs',
      outfile: join(outdir, 'preload.cjs'),
    }),
    compile({
      // One file, since each further one would have to wait for the main process while that loads the engine.
      format: 'esm',
      entryPoints: ['renderer/main.tsx', 'renderer/index.html'],
      outdir: join(outdir, 'renderer'),
      target: 'chrome146',
      minify: true,
      loader: { '.html': 'copy', '.svg': 'dataurl', '.woff2': 'binary' },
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
 * The QR decoder is WebAssembly, which a worker reads from beside itself.
 * @param {string} outdir
 * @returns {Output}
 */
function qrDecoder(outdir) {
  const file = createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm');
  return { path: join(outdir, basename(file)), contents: readFileSync(file) };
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
    ...(part === 'workers' ? [qrDecoder(outdir)] : []),
    ...(part === 'window' ? icons(outdir) : []),
  ];
}

/** @param {string} path */
const isChunk = (path) => basename(path).startsWith('chunk-');

/**
 * Makes a file under another name first, so that nobody sees half of it.
 * @param {string} path
 * @param {(draft: string) => void} make
 */
function place(path, make) {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  make(draft);
  renameSync(draft, path);
}

/** @param {Output} output */
function replaceFile({ path, contents }) {
  place(path, (draft) => writeFileSync(draft, contents));
}

/**
 * @param {Part} part
 * @param {string} outdir
 */
function removeOldChunks(part, outdir) {
  for (const name of readdirSync(outdir, { recursive: true, encoding: 'utf8' })) {
    if (!basename(name).startsWith(`chunk-${part}-`)) continue;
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
  for (const part of parts) removeOldChunks(part, outdir);
}

/** Gives an installed package's build the manifest and the native packages that it runs with. */
export function linkAppFolder() {
  replaceFile({ path: join(APP, 'package.json'), contents: readFileSync(join(ROOT, 'package.json')) });
  for (const name of NATIVE_PACKAGES) {
    const link = join(APP, 'node_modules', name);
    // Windows renames nothing over a junction.
    if (process.platform === 'win32') rmSync(link, { force: true });
    place(link, (draft) => symlinkSync(packageFolder(name), draft, 'junction'));
  }
}
