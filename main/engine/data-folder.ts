import { chmodSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import envPaths from 'env-paths';

export const DATABASE_FILE = 'mailsift.db';

export function dataFolder(): string {
  return resolve(process.env.MAILSIFT_HOME || envPaths('mailsift', { suffix: '' }).data);
}

/** Creates a folder that only its owner can enter, or makes an existing one so. */
export function privateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  chmodSync(path, 0o700);
  return path;
}
