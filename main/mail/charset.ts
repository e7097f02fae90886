import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decode } from 'libmime/lib/charset';

const EIGHT_BIT = /[\x80-\xff]/;
const LINE_WITH_EIGHT_BIT = /^.*?[\x80-\xff].*/gm;
const SAMPLE_BYTES = 1024;
export const ASCII_LABEL = /^(?:us-?)?ascii$/i;
const EXTENDS_ASCII = /^(?:us-ascii|utf-8|iso-8859-\d+|windows-125\d)$/i;

export function decodeBytes(bytes: string, charset: string): string {
  if (EXTENDS_ASCII.test(charset) && !EIGHT_BIT.test(bytes)) return bytes;
  // mailparser reads 8-bit text that is labelled ASCII as UTF-8.
  return decode(Buffer.from(bytes, 'latin1'), ASCII_LABEL.test(charset) ? 'utf-8' : charset);
}

/** Turns byte strings that carry no charset label into text. */
export interface FallbackDecoder {
  header: (bytes: string) => string;
  body: (bytes: string) => string;
}

/** Lines of pure ASCII read the same in every candidate, and detection time grows with the sample. */
function detectCharset(unlabelled: string[]): string {
  const lines = unlabelled.flatMap((bytes) => bytes.match(LINE_WITH_EIGHT_BIT) ?? []).join('\n');
  const start = Math.max(0, lines.search(EIGHT_BIT) - SAMPLE_BYTES / 8);
  return detect(Buffer.from(lines.slice(start, start + SAMPLE_BYTES), 'latin1')) ?? 'utf-8';
}

/** A message has one fallback charset: the one its body declares, or else the one its bytes suggest. */
export function fallbackDecoder(declared: string | undefined, unlabelled: () => string[]): FallbackDecoder {
  let charset = declared;
  const decodeUnlabelled = (bytes: string): string =>
    decodeBytes(bytes, (charset ??= detectCharset(unlabelled())));
  return {
    header(bytes) {
      if (!EIGHT_BIT.test(bytes)) return bytes;
      return isUtf8(Buffer.from(bytes, 'latin1')) ? decodeBytes(bytes, 'utf-8') : decodeUnlabelled(bytes);
    },
    body: (bytes) => (EIGHT_BIT.test(bytes) ? decodeUnlabelled(bytes) : bytes),
  };
}
