import { PREFIX_BYTES } from '../../shared/mail.ts';

/** Room in a file for what may stand before the message, on top of `PREFIX_BYTES`. */
export const FILE_PREFIX_BYTES = PREFIX_BYTES + 2048;
/** How much of a message is shown. */
export const RENDER_BYTES = 2 * 1024 * 1024;

/** A byte-order mark, blank lines and an mbox separator. `From :` is an old spelling of the header. */
const PREAMBLE = /^(?:\xef\xbb\xbf)?[\r\n]*(?:>?From (?![ \t]*:)[^\n]*\n)?/;
const OWN_VERDICT = /^X-Mailsift:[^\n]*\n/;

/** The bytes as a string with one character for each, which regular expressions can search. */
export function byteString(bytes: Uint8Array, limit = bytes.length): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1', 0, limit);
}

const lent = Buffer.allocUnsafeSlow(FILE_PREFIX_BYTES);

/** The bytes of a byte string, which hold only until the next call. Allocating for each costs more than reading them. */
export function lentBytes(bytes: string): Buffer {
  if (bytes.length > lent.length) return Buffer.from(bytes, 'latin1');
  return lent.subarray(0, lent.write(bytes, 'latin1'));
}

/** How many bytes of a saved file come before the message's first header. */
export function preambleLength(file: string): number {
  return PREAMBLE.exec(file)?.[0].length ?? 0;
}

/** Servers count two bytes for a line ending, so a file with LF must be cut where their copy is. */
function lengthWithin(message: string, limit: number): number {
  if (message.length * 2 <= limit) return message.length;
  let room = limit;
  for (let end = message.indexOf('\n'); end >= 0 && end < room; end = message.indexOf('\n', end + 1)) room--;
  return Math.min(room, message.length);
}

/**
 * The start of a message as a byte string with LF line endings: the same for the server's copy and for
 * any file that it was saved to.
 */
export function canonicalPrefix(source: Uint8Array, limit = PREFIX_BYTES): string {
  const start = byteString(source, limit + FILE_PREFIX_BYTES - PREFIX_BYTES);
  // Old Mac programs end lines with CR alone.
  const file = start.includes('\n') ? start : start.replaceAll('\r', '\n');
  const message = file.slice(preambleLength(file)).replace(OWN_VERDICT, '').replaceAll('\r\n', '\n');
  let end = lengthWithin(message, limit);
  while (message[end - 1] === '\n' || message[end - 1] === '\r') end--;
  return message.slice(0, end);
}

/** Whether a canonical prefix is so long that the message probably goes on. Line endings at the cut are dropped. */
export function fillsPrefix(prefix: string): boolean {
  return lengthWithin(prefix, PREFIX_BYTES - 200) < prefix.length;
}
