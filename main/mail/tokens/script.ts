import { describe, KIND } from './characters.ts';

const SCRIPTS = ['Latin', 'Han', 'Cyrillic', 'Arabic', 'Hangul', 'Greek', 'Hebrew', 'Thai', 'Devanagari'];
const PATTERNS = SCRIPTS.map((script) => new RegExp(`\\p{sc=${script}}`, 'u'));
const OTHER = SCRIPTS.length;
const LATIN = 0;
/** Addresses and footers put Latin letters in mail of every language, so they count for less. */
const LATIN_WEIGHT = 0.2;
const SAMPLE_LENGTH = 300;
const BEYOND_ASCII = /[\u0080-\uffff]/;

/** One more than each letter's place in `SCRIPTS`, once it is known. */
const known = new Uint8Array(0x10000);

function scriptOfLetter(unit: number): number {
  known[unit] ||= PATTERNS.findIndex((pattern) => pattern.test(String.fromCharCode(unit))) + 1 || OTHER + 1;
  return known[unit] - 1;
}

export const isHanUnit = (unit: number): boolean => SCRIPTS[scriptOfLetter(unit)] === 'Han';

/** The writing system that the opening of a text is mostly in; empty if it has no letters. */
export function mainScript(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (!BEYOND_ASCII.test(sample)) return /[a-z]/i.test(sample) ? SCRIPTS[LATIN] : '';
  const weights = new Array<number>(OTHER + 1).fill(0);
  for (let at = 0; at < sample.length; at++) {
    const description = describe(text.charCodeAt(at));
    const kind = description >> 16;
    if (kind === KIND.LETTER || kind === KIND.IDEOGRAPH) weights[scriptOfLetter(description & 0xffff)]++;
  }
  weights[LATIN] *= LATIN_WEIGHT;
  const most = Math.max(...weights);
  return most === 0 ? '' : (SCRIPTS[weights.indexOf(most)] ?? 'Other');
}
