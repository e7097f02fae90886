import libbase64 from 'libbase64';
import { decoderNamed, decodeText, type Detector } from './charset.ts';
import { unfold } from './header-block.ts';

/** A word that was cut short ends with the header, or where the next word begins. */
const ENCODED_WORD =
  /=\?([\w.:-]{1,40})(?:\*[\w-]{0,20})?\?([bq])\?([^?]*?)(?:\?=|\??$|(?==\?[\w-]+\?[bq]\?))/gi;
const BLANK = /^[ \t\n]*$/;
const CUT_CHARACTER = /\ufffd$/;

/** A stretch of a header as a byte string. Only encoded words have a label. */
interface Run {
  bytes: string;
  label: string | null;
}

function bytesOfWord(encoding: string, text: string): string {
  if (encoding.toLowerCase() === 'b') return libbase64.decode(text).toString('latin1');
  return text
    .replace(/_|\n[ \t]*/g, ' ')
    .replace(/=([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Neighbouring words are joined before they are decoded, since senders split characters between them. */
export function runsOf(value: string): Run[] {
  if (!value.includes('=?')) return [{ bytes: value, label: null }];
  const runs: Run[] = [];
  let end = 0;
  for (const { 0: word, 1: charset, 2: encoding, 3: text, index } of value.matchAll(ENCODED_WORD)) {
    const between = value.slice(end, index);
    if (end === 0 || !BLANK.test(between)) runs.push({ bytes: between, label: null });
    const [label, last] = [charset.toLowerCase(), runs[runs.length - 1]];
    if (last.label === label) last.bytes += bytesOfWord(encoding, text);
    else runs.push({ bytes: bytesOfWord(encoding, text), label });
    end = index + word.length;
  }
  return [...runs, { bytes: value.slice(end), label: null }];
}

/** A word's own label comes first: a Chinese name of two characters is often valid UTF-8 by chance. */
function decodeWord(bytes: string, label: string, detected: Detector): string {
  // Each word in ISO-2022-JP ends by shifting to ASCII, and two shifts in a row are an error.
  const joined = bytes.replaceAll('\x1b(B\x1b', '\x1b');
  const text = decoderNamed(label)?.(Buffer.from(joined, 'latin1')) ?? decodeText(bytes, [], detected);
  return text.replace(CUT_CHARACTER, '');
}

/** A header's value as unfolded text. `write` is given the text of each run of encoded words. */
export function headerText(value: string, detected: Detector, write = (text: string) => text): string {
  if (!value.includes('=?')) return unfold(decodeText(value, [], detected));
  const texts = runsOf(value).map(({ bytes, label }) =>
    label === null ? decodeText(bytes, [], detected) : write(decodeWord(bytes, label, detected)),
  );
  return unfold(texts.join(''));
}
