import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import iconv from 'iconv-lite';
import { remembered } from '../../shared/remembered.ts';
import { lentBytes } from './canonical.ts';

const EIGHT_BIT = /[\x80-\xff]/;
/** Only the start of a message is read, so its last character may be cut. */
const LAST_CHARACTER = /[\xc2-\xf4][\x80-\xbf]{0,2}$/;
const LINE_WITH_EIGHT_BIT = /^.*?[\x80-\xff].*/gm;
const SAMPLE_BYTES = 1024;
/** ASCII says nothing of eight-bit bytes, and the others are names in iconv-lite that are no charsets. */
const NO_CHARSET = /^(?:(?:us.?)?ascii|ansi_x3.*|binary|base64|hex|)$/i;
const EXTENDS_ASCII = /^(?:us-ascii|utf-8|iso-8859-\d+|windows-125\d|)$/i;
/** Mail programs write a wider charset under the name of the one that it extends. */
const WIDER: [label: RegExp, charset: string][] = [
  [/^(?:iso.?8859.?1|latin.?1)$/i, 'windows-1252'],
  [/^gb.?(?:2312|k)/i, 'gb18030'],
];
/** A page whose label can be read as ASCII is not in UTF-16. */
const PAGE_LABEL = /<meta\s[^<>]{0,200}?charset\s*=\s*["']?(?!utf-?(?:16|32)|unicode|ucs)([\w.:-]+)/i;
const PAGE_HEAD_BYTES = 8192;

type Decoder = (bytes: Buffer) => string;
/** A byte string from a message, with its label. */
export interface Piece {
  content: string;
  charset?: string;
}
/** Gives the charset for the bytes of one message that have no label. */
export type Detector = () => string;

function runtimeDecoder(name: string): Decoder | null {
  try {
    const decoder = new TextDecoder(name);
    return (bytes) => decoder.decode(bytes);
  } catch {
    return null;
  }
}

export const decoderNamed = remembered((label): Decoder | null => {
  if (NO_CHARSET.test(label)) return null;
  const name = WIDER.find(([narrow]) => narrow.test(label))?.[1] ?? label;
  // iconv-lite lacks ISO-2022-JP and some of the web's other names, and takes three times as long over Chinese.
  const isOfIconv = !/^gb18030$/i.test(name) && iconv.encodingExists(name);
  return isOfIconv ? (bytes) => iconv.decode(bytes, name) : runtimeDecoder(name);
}, 100);

const isSevenBit = (bytes: string): boolean => Buffer.byteLength(bytes) === bytes.length;

function isEightBitUtf8(bytes: string): boolean {
  if (isSevenBit(bytes)) return false;
  const buffer = lentBytes(bytes);
  if (isUtf8(buffer)) return true;
  const whole = bytes.length - (LAST_CHARACTER.exec(bytes.slice(-3))?.[0].length ?? 0);
  return bytes.search(EIGHT_BIT) < whole && isUtf8(buffer.subarray(0, whole));
}

/** The charset rule: valid UTF-8 is UTF-8; otherwise the first real label decides, or else detection. */
export function decodeText(bytes: string, labels: string[], detected: Detector): string {
  if (labels.every((label) => EXTENDS_ASCII.test(label)) && isSevenBit(bytes)) return bytes;
  if (isEightBitUtf8(bytes)) return iconv.decode(lentBytes(bytes), 'utf-8');
  const labelled = labels.map(decoderNamed).find(Boolean);
  if (labelled) return labelled(lentBytes(bytes));
  return isSevenBit(bytes) ? bytes : (decoderNamed(detected()) ?? String)(lentBytes(bytes));
}

export function pageLabelOf(html: string): string {
  return PAGE_LABEL.exec(html.slice(0, PAGE_HEAD_BYTES))?.[1] ?? '';
}

/** Lines of pure ASCII read the same in every candidate, and detection time grows with the sample. */
function detectCharset(pieces: Piece[]): string {
  const lines = pieces.flatMap(({ content }) => content.match(LINE_WITH_EIGHT_BIT) ?? []).join('\n');
  const start = Math.max(0, lines.search(EIGHT_BIT) - SAMPLE_BYTES / 8);
  return detect(lentBytes(lines.slice(start, start + SAMPLE_BYTES))) ?? '';
}

/** A message's bytes that are not UTF-8 share one charset: the label that any of them bear, or else chardet's. */
export function detectorFor(pieces: () => Piece[]): Detector {
  let found: string | undefined;
  const find = (): string => {
    const others = pieces().filter(({ content }) => !isSevenBit(content) && !isEightBitUtf8(content));
    return (
      others.find(({ charset = '' }) => !/^utf/i.test(charset) && decoderNamed(charset))?.charset ??
      detectCharset(others)
    );
  };
  return () => (found ??= find());
}
