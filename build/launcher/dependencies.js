import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { withLock } from './lock.js';
import { DIST, ROOT, packageFolder, readJson } from './places.js';
import { messageOf, npm, say } from './processes.js';

/** @typedef {{ packages: Record<string, { version?: string, optional?: boolean }> }} Lockfile */

const LOCK = join(ROOT, '.setup-lock');

/** npm records what it has installed in a lockfile of its own. */
function matchesLockfile() {
  const record = join(ROOT, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = /** @type {Lockfile} */ (readJson(record)).packages;
  const wanted = /** @type {Lockfile} */ (readJson(join(ROOT, 'package-lock.json'))).packages;
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

/** Installs a checkout's packages, unless they are as the lockfile says. */
export async function ensureDependencies() {
  if (matchesLockfile()) return;
  await withLock(LOCK, async () => {
    if (matchesLockfile()) return;
    say('installing npm packages');
    await npm(ROOT, ['install', '--no-save', '--include=dev', '--ignore-scripts']);
  });
}

/** Compiles nodejieba, the one package that needs its install script, wherever npm has not run that. */
export async function ensureSegmenter() {
  const folder = packageFolder('nodejieba');
  const isCompiled = () => existsSync(join(folder, 'build', 'Release', 'nodejieba.node'));
  if (isCompiled()) return;
  await withLock(LOCK, async () => {
    if (isCompiled()) return;
    say('compiling the Chinese word segmenter, which needs python3, make and a C++ compiler');
    const owner = folder.slice(0, folder.lastIndexOf(`${sep}node_modules${sep}`));
    await npm(owner, ['rebuild', 'nodejieba', '--ignore-scripts=false']);
    if (!isCompiled())
      throw new Error(`npm did not run nodejieba's install script. Allow it in ${owner} and try again.`);
  });
}

/** Mailsift runs without the segmenter, so a failure is told once and does not slow each later start. */
export async function trySegmenter() {
  const gaveUp = join(DIST, '.no-segmenter');
  if (existsSync(gaveUp)) return;
  await ensureSegmenter().catch((/** @type {unknown} */ error) => {
    say(`${messageOf(error)}\nGoing on without the segmenter. "npm rebuild nodejieba" tries again.`);
    mkdirSync(DIST, { recursive: true });
    writeFileSync(gaveUp, '');
  });
}
