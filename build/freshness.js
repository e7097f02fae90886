import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ensureDependencies } from './launcher/dependencies.js';
import { DIST, IS_CHECKOUT, ROOT } from './launcher/places.js';

const SOURCE_FOLDERS = ['main', 'renderer', 'shared', 'build'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'node_modules/.package-lock.json'];

/** @typedef {import('./bundle.js').Part} Part */

/** @type {Part[]} */
export const ALL_PARTS = ['workers', 'cli', 'window'];

const stampOf = (/** @type {Part} */ part) => join(DIST, `.${part}-sources`);

/** Changes whenever anything that goes into the build does. */
function describeSources() {
  const entries = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }),
  );
  const files = entries
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => parentPath + sep + name);
  return [...SOURCE_FILES.map((path) => join(ROOT, path)), ...files]
    .map((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return `${path.slice(ROOT.length)} ${stats?.size} ${stats?.mtimeMs}`;
    })
    .join('\n');
}

/**
 * Brings the build, and a checkout's packages, up to date.
 * @param {Part[]} [parts]
 */
export async function ensureBuilt(parts = ALL_PARTS) {
  const current = describeSources();
  const isFresh = (/** @type {string} */ stamp) =>
    existsSync(stamp) && readFileSync(stamp, 'utf8') === current;
  const stale = parts.filter((part) => !isFresh(stampOf(part)));
  if (stale.length === 0) return;

  if (IS_CHECKOUT) await ensureDependencies();
  const sources = describeSources();
  const { bundle, linkAppFolder } = await import('./bundle.js');
  await bundle(DIST, stale);
  if (!IS_CHECKOUT) linkAppFolder();
  for (const part of stale) writeFileSync(stampOf(part), sources);
}
