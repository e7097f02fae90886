import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..', '..');
export const DIST = join(ROOT, 'dist');

/** An installed package comes built, and has neither sources nor development dependencies. */
export const IS_CHECKOUT = existsSync(join(ROOT, 'tsconfig.json'));

/** Holds only what can be fetched or compiled again. */
export function cacheFolder() {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'mailsift');
  if (process.platform === 'win32') return join(LOCALAPPDATA ?? homedir(), 'mailsift', 'Cache');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'mailsift');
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
