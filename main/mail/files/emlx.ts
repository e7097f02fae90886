import { byteString } from '../canonical.ts';

export const BYTE_COUNT = /^(?:\xef\xbb\xbf)?\d{1,10} *\r?\n(?=[!-9;-~]+:|From )/;
const FLAGS = /<key>flags<\/key>\s*<integer>(\d+)/;
const DELETED = 1n << 1n;
const DRAFT = 1n << 6n;

/**
 * Apple Mail writes a byte count, the message and a property list. The list is found from the end, since
 * the count is wrong once anything has changed the line endings.
 */
export function readEmlx(file: Buffer): { message: Buffer; state?: 'trash' | 'drafts' } {
  const text = byteString(file);
  const listStart = text.slice(-100).includes('</plist>') ? text.lastIndexOf('<?xml') : -1;
  const end = listStart < 0 ? text.length : listStart;
  const flags = BigInt(FLAGS.exec(text.slice(end))?.[1] ?? 0);
  return {
    message: file.subarray(BYTE_COUNT.exec(text)?.[0].length, end),
    state: flags & DELETED ? 'trash' : flags & DRAFT ? 'drafts' : undefined,
  };
}
