import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import envPaths from 'env-paths';

export const DATABASE_FILE = 'mailsift.db';

export function dataFolder(): string {
  return resolve(process.env.MAILSIFT_HOME || envPaths('mailsift', { suffix: '' }).data);
}

/** Makes a new or empty folder its owner's alone. One that holds other things is not ours to close. */
export function privateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  if (readdirSync(path).length === 0) chmodSync(path, 0o700);
  return path;
}
