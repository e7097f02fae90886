import { closeSync, openSync, read, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { FILE_PREFIX_BYTES } from '../canonical.ts';

export const CHUNK_BYTES = 256 * 1024;
/** The most that is held of one message. */
export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;

export type Chunks = AsyncIterable<Buffer>;

const scratch = Buffer.allocUnsafeSlow(FILE_PREFIX_BYTES);
const readInto = promisify(read);

/** Most files end within the first read, which is far quicker without a trip to another thread. */
export async function* chunksOfFile(path: string): AsyncGenerator<Buffer> {
  const file = openSync(path, 'r');
  try {
    for (let room = scratch.length; room > 0;) {
      const count = readSync(file, scratch, 0, room, null);
      if (count === 0) return;
      room -= count;
      yield Buffer.from(scratch.subarray(0, count));
    }
    for (;;) {
      const { buffer, bytesRead } = await readInto(
        file,
        Buffer.allocUnsafe(CHUNK_BYTES),
        0,
        CHUNK_BYTES,
        null,
      );
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    closeSync(file);
  }
}

/** The next `length` bytes or a little more, or all that is left. */
export async function taken(chunks: AsyncIterator<Buffer>, length: number): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for (let room = length; room > 0;) {
    const next = await chunks.next();
    if (next.done) break;
    pieces.push(next.value);
    room -= next.value.length;
  }
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

/** Puts what was taken back before the rest. */
export async function* resumed(head: Buffer, rest: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  yield head;
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}
