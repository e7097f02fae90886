import { closeSync, openSync, readSync } from 'node:fs';
import { FILE_PREFIX_BYTES } from './canonical.ts';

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
