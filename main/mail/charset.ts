import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import libmime from 'libmime';

const EIGHT_BIT = /[\x80-\xff]/;
const LINE_WITH_EIGHT_BIT = /^.*?[\x80-\xff].*/gm;
const SAMPLE_BYTES = 1024;

/** Turns byte strings that carry no charset label into text. */
export interface FallbackDecoder {
  header(bytes: string): string;
  body(bytes: string): string;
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
  const decode = (bytes: Buffer): string =>
    libmime.decodeWord((charset ??= detectCharset(unlabelled())), 'B', bytes.toString('base64'));
  return {
    header(value) {
      if (!EIGHT_BIT.test(value)) return value;
      const bytes = Buffer.from(value, 'latin1');
      return isUtf8(bytes) ? bytes.toString() : decode(bytes);
    },
    body: (text) => (EIGHT_BIT.test(text) ? decode(Buffer.from(text, 'latin1')) : text),
  };
}
