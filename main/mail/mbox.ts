import type { FileHandle } from 'node:fs/promises';
import { byteString, FILE_PREFIX_BYTES } from './canonical.ts';

const CHUNK_BYTES = 1024 * 1024;
/** Enough to see a separator line and the start of the line after it. */
const LOOKAHEAD_BYTES = 1024;
/** Quoting makes a message longer in the file than it is. */
const KEPT_BYTES = FILE_PREFIX_BYTES * 2;

/**
 * Some programs do not quote a body's "From " lines, so a separator must also hold a time, or be
 * Thunderbird's bare one, and have a header after it.
 */
const SEPARATOR = /^From (?:-? ?|[^\n]*\d:\d\d[^\n]*)\r?\n(?:>From [^\n]*\n)?[!-9;-~]+:/;
const LINE_STARTING_FROM = Buffer.from('\nFrom ');
const QUOTED_FROM = /\n>(>*From )/g;

function unquoted(pieces: Buffer[]): Buffer {
  const message = pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  return message.includes('>From ')
    ? Buffer.from(byteString(message).replace(QUOTED_FROM, '\n$1'), 'latin1')
    : message;
}

/** The start of each message in an mbox file, with its separator line. Memory does not grow with the file. */
export async function* readMbox(file: FileHandle, chunkBytes = CHUNK_BYTES): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(chunkBytes + LOOKAHEAD_BYTES);
  let pieces: Buffer[] = [];
  let room = KEPT_BYTES;
  const keep = (bytes: Buffer): void => {
    if (room > 0) pieces.push(Buffer.from(bytes.subarray(0, room)));
    room -= bytes.length;
  };

  for (let carried = 0, isLast = false; !isLast;) {
    const { bytesRead } = await file.read(buffer, carried, buffer.length - carried);
    isLast = bytesRead === 0;
    const chunk = buffer.subarray(0, carried + bytesRead);
    const settled = isLast ? chunk.length : Math.max(0, chunk.length - LOOKAHEAD_BYTES);
    let start = 0;
    for (
      let at = chunk.indexOf(LINE_STARTING_FROM);
      at >= 0 && at < settled;
      at = chunk.indexOf(LINE_STARTING_FROM, at + 1)
    ) {
      if (!SEPARATOR.test(chunk.toString('latin1', at + 1, at + LOOKAHEAD_BYTES))) continue;
      keep(chunk.subarray(start, at + 1));
      yield unquoted(pieces);
      [pieces, room, start] = [[], KEPT_BYTES, at + 1];
    }
    keep(chunk.subarray(start, settled));
    carried = chunk.copy(buffer, 0, settled);
  }
  yield unquoted(pieces);
}
