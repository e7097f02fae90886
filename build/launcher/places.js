import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';

export const ROOT = join(import.meta.dirname, '..', '..');

/** npm packs no lockfile, and an installed package has no development dependencies. */
export const IS_CHECKOUT = existsSync(join(ROOT, 'package-lock.json'));

/** Packages with compiled parts, which load from node_modules. All others are bundled. */
export const NATIVE_PACKAGES = ['better-sqlite3', 'nodejieba', '@napi-rs/keyring'];

/** Holds only what can be fetched or compiled again. */
export function cacheFolder() {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'mailsift');
  if (process.platform === 'win32') return join(LOCALAPPDATA ?? homedir(), 'mailsift', 'Cache');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'mailsift');
}

/**
 * The folder that Electron opens. An installed package, whose own folder may belong to root, is built at its
 * first start. A script that built it sooner would break `npm install -g` from a git URL.
 */
export const APP = IS_CHECKOUT ? ROOT : join(cacheFolder(), `app-${crc32(ROOT).toString(16)}`);
export const DIST = join(APP, 'dist');

/**
 * Where Node finds a package from here, be it in this project's node_modules or a parent's.
 * @param {string} name
 */
export function packageFolder(name) {
  const candidates = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const folder = candidates.map((path) => join(path, name)).find((path) => existsSync(path));
  if (!folder) throw new Error(`The package ${name} is missing. Install Mailsift again.`);
  return folder;
}

/**
 * @param {string} path
 * @returns {unknown}
 */
export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** @typedef {{ version: string, description: string, author: string, devDependencies: { electron: string } }} Manifest */

export function manifest() {
  return /** @type {Manifest} */ (readJson(join(ROOT, 'package.json')));
}
