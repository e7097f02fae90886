import { closeSync, openSync, readSync } from 'node:fs';
import { FILE_PREFIX_BYTES } from './canonical.ts';

const REASONS = new Map([
  ['ENOENT', 'There is no such file or folder.'],
  ['ENOTDIR', 'There is no such file or folder.'],
  ['EISDIR', 'It is a folder, not a message file.'],
  ['EACCES', 'Permission to read it was denied.'],
  ['EPERM', 'Permission to read it was denied.'],
]);

const scratch = Buffer.allocUnsafeSlow(FILE_PREFIX_BYTES);

/** As much of a message file as is ever parsed. */
export function readFilePrefix(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    let length = 0;
    let count;
    do length += count = readSync(file, scratch, length, scratch.length - length, null);
    while (count > 0 && length < scratch.length);
    return Buffer.from(scratch.subarray(0, length));
  } finally {
    closeSync(file);
  }
}

/** Why a file could not be read, as a sentence. */
export function fileFailure(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS.get(code) ?? message;
}
