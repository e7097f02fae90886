import { FURTHER_BYTES } from '../../../shared/further-reading.ts';
import { byteString } from '../canonical.ts';
import { type Chunks, MAX_MESSAGE_BYTES } from './chunks.ts';

/** Enough to see a separator line and the first headers after it. */
const LOOKAHEAD_BYTES = 4096;

export const MAIL_HEADER = /^(?:from|subject|received|message-id|return-path|mime-version)[ \t]*:/im;
const LINE_AND_HEADERS =
  /^(From [^\r\n]*)\r?\n(?:>From [^\n]*\n)?([!-9;-~]+:.*(?:\r?\n(?:[ \t]|[!-9;-~]+:).*)*)/;
const DATED = / [A-Z][a-z]{2} [A-Z][a-z]{2} +\d+ +\d+:\d\d|\d:\d\d:\d\d.* \d{4}|\d{4}.*\d:\d\d:\d\d/;
const SENDER_ONLY = /^From (?:\S*|(?:-|\S+@\S+) .*) *$/;
const LINE_STARTING_FROM = Buffer.from('\nFrom ');
const QUOTED_FROM = /\n>(>*From )/g;

/**
 * Some programs do not quote a body's "From " lines. A separator has a full date and a header after it, or
 * else names just a sender and has the headers of a message after it.
 */
function isSeparator(text: string): boolean {
  const [, line = '', headers = ''] = LINE_AND_HEADERS.exec(text) ?? [];
  return line.length < 300 && (DATED.test(line) || (SENDER_ONLY.test(line) && MAIL_HEADER.test(headers)));
}

function unquoted(pieces: Buffer[], length: number): Buffer {
  const message = pieces.length === 1 ? pieces[0].subarray(0, length) : Buffer.concat(pieces, length);
  return message.includes('>From ')
    ? Buffer.from(byteString(message).replace(QUOTED_FROM, '\n$1'), 'latin1')
    : message;
}

export interface MboxMessage {
  /** As much as is ever parsed, with its separator line. */
  start: Buffer;
  whole: () => Buffer;
}

function messageOf(pieces: Buffer[]): MboxMessage {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return { start: unquoted(pieces, Math.min(length, FURTHER_BYTES)), whole: () => unquoted(pieces, length) };
}

/** Each message of an mbox. Memory does not grow with the file. */
export async function* readMbox(chunks: Chunks): AsyncGenerator<MboxMessage> {
  let pieces: Buffer[] = [];
  let room = MAX_MESSAGE_BYTES;
  const keep = (bytes: Buffer): void => {
    if (room > 0) pieces.push(bytes);
    room -= bytes.length;
  };

  function* endingIn(chunk: Buffer, settled: number): Generator<MboxMessage> {
    let start = 0;
    for (
      let at = chunk.indexOf(LINE_STARTING_FROM);
      at >= 0 && at < settled;
      at = chunk.indexOf(LINE_STARTING_FROM, at + 1)
    ) {
      if (!isSeparator(chunk.toString('latin1', at + 1, at + LOOKAHEAD_BYTES))) continue;
      keep(chunk.subarray(start, at + 1));
      yield messageOf(pieces);
      [pieces, room, start] = [[], MAX_MESSAGE_BYTES, at + 1];
    }
    keep(chunk.subarray(start, settled));
  }

  let carried = Buffer.alloc(0);
  for await (const next of chunks) {
    const chunk = Buffer.concat([carried, next]);
    const settled = Math.max(0, chunk.length - LOOKAHEAD_BYTES);
    yield* endingIn(chunk, settled);
    carried = chunk.subarray(settled);
  }
  yield* endingIn(carried, carried.length);
  yield messageOf(pieces);
}
