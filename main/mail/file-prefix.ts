import { closeSync, openSync, readSync } from 'node:fs';
import { FILE_PREFIX_BYTES } from './canonical.ts';

const usualScratch = Buffer.allocUnsafeSlow(FILE_PREFIX_BYTES);

/** The start of a message file. */
export function readFilePrefix(path: string, limit = FILE_PREFIX_BYTES): Buffer {
  const scratch = limit === FILE_PREFIX_BYTES ? usualScratch : Buffer.allocUnsafeSlow(limit);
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
