import { readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT, readJson } from './launcher/places.js';

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = /** @type {Record<string, string>} */ (
    readJson(join(folder, 'package.json'))
  );
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  return [`==== ${name} ${version} (${license}) ====`, ...texts, ''].join('\n\n');
}

/**
 * The licences of the packages whose files went into a bundle, which must travel with it.
 * @param {string[]} inputs Paths as esbuild reports them.
 */
export function licencesOf(inputs) {
  const folders = inputs.flatMap((path) => PACKAGE_FOLDER.exec(resolve(ROOT, path))?.[0] ?? []);
  return [...new Set(folders)].sort().map(noticeOf).join('');
}
