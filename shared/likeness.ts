/*
 * What makes mail near-identical: the same opening wording, or nearly all the same words. Lists group mail
 * by the first alone, so a correction of any member covers its whole group.
 */
import { SECTION, sectionOf, type Features } from './features.ts';
import type { Authentication } from './mail.ts';

const EXAMINED_CHARACTERS = 1000;
const MIN_SHINGLES = 8;
const MIN_OWN_CHARACTERS = 200;
const SEEDS = [0xc2b2ae3d, 0x27d4eb2f, 0x165667b1, 0x7feb352d];

/** A quotation, a signature or a list's footer is shared by messages that have nothing else in common. */
const BORROWED = /^(?:[>:]|-- ?$|[-_]{20})/m;
const GREETING =
  /^(?:dear|hello|hi|hey) [^\n,:!]{0,40}[\n,:!]|^(?:尊敬的|亲爱的|[您你]好，).{0,12}?[，：！]|^.{0,8}[，：](?=[您你]好)/im;
/** What changes from one copy to the next: links, addresses, codes and capitalised names. */
const VARYING = /(?<![!-~])[!-.:-?A-~]*[\d@/][!-~]*|\b[A-Z][a-z]+/g;

const isIdeograph = (code: number): boolean => code >= 0x3040 && code < 0xd7b0;
const isLetter = (code: number): boolean => (code >= 0x61 && code <= 0x7a) || (code >= 0xc0 && code < 0x2000);

/** A hash for each pair of neighbouring words. A Chinese character counts as a word. */
function shinglesOf(text: string): number[] {
  const shingles: number[] = [];
  let previous = 0;
  let word = 0;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 0;
    if (isLetter(code) || isIdeograph(code)) word = Math.imul(word ^ code, 0x01000193);
    if (word === 0 || isLetter(code)) continue;
    if (previous !== 0) shingles.push((Math.imul(previous, 31) + word) | 0);
    previous = word;
    word = 0;
  }
  return shingles;
}

function minHash(shingles: number[], seed: number): number {
  let least = 0x7fffffff;
  for (let at = 0; at < shingles.length; at++) {
    const mixed = Math.imul(shingles[at] ^ seed, seed);
    least = Math.min(least, Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d));
  }
  return least;
}

const key = new Int32Array(1 + SEEDS.length);
const keyBytes = new Uint8Array(key.buffer);

/** A key that texts with the same opening wording share. Null where there is too little wording to tell. */
export function likenessOf(text: string): string | null {
  const start = text.slice(0, EXAMINED_CHARACTERS);
  const [own] = start.split(BORROWED, 1);
  // A line or two above a rule may be a contact form's preamble, with the message below.
  if (own.length < start.length && own.length < MIN_OWN_CHARACTERS) return null;
  const shingles = shinglesOf(own.replace(GREETING, '').replace(VARYING, ' ').toLowerCase());
  if (new Set(shingles.slice(0, MIN_SHINGLES * 4)).size < MIN_SHINGLES) return null;
  // The first words must match exactly, or short notes above one long disclaimer would be alike.
  const opening = shingles
    .slice(0, MIN_SHINGLES)
    .reduce((hash, shingle) => (Math.imul(hash, 31) + shingle) | 0);
  key.set([opening, ...SEEDS.map((seed) => minHash(shingles, seed))]);
  return btoa(String.fromCharCode(...keyBytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** What the members of a group share. Authenticated mail is grouped only with its own sender's. */
export function groupOf(likeness: string, sender: string, authentication: Authentication): string {
  return `${authentication} ${authentication === 'pass' ? sender : ''} ${likeness}`;
}

/** The least slot in each bin. Two sketches agree in about the share of words and pairs that the texts do. */
export type Sketch = Uint16Array;

export interface Wording {
  sender: string;
  /** Null for mail that is never grouped. */
  group: string | null;
  sketch: Sketch;
}

const BIN_BITS = 6;
const BINS = 2 ** BIN_BITS;
const EMPTY = 0xffff;
const BANDS = 8;
const ALIKE = 0.35;
const NEAR_IDENTICAL = 0.8;
const NEAR_IDENTICAL_FROM_SAME_SENDER = 0.6;
/** Between strangers, a few words in common show nothing. */
const FEWEST_SHARED_BINS = 8;

export function sketchOf(features: Features): Sketch {
  const sketch = new Uint16Array(BINS).fill(EMPTY);
  for (const section of [SECTION.words, SECTION.pairs]) {
    const slots = sectionOf(features, section);
    for (let at = 0; at < slots.length; at++) {
      const bin = slots[at] & (BINS - 1);
      sketch[bin] = Math.min(sketch[bin], slots[at] >> BIN_BITS);
    }
  }
  return sketch;
}

/** One key for each stretch of bins, made of the two least values in it. */
function bandsOf(sketch: Sketch): number[] {
  const keys: number[] = [];
  for (let band = 0; band < BANDS; band++) {
    let least = EMPTY;
    let second = EMPTY;
    for (let bin = band; bin < BINS; bin += BANDS) {
      second = Math.min(second, Math.max(least, sketch[bin]));
      least = Math.min(least, sketch[bin]);
    }
    if (least !== EMPTY) keys.push((((least << 13) ^ second) * BANDS + band) & 0x3fffffff);
  }
  return keys;
}

/** Keys to file a wording under. A near-identical one nearly always shares one, and a group's members always. */
export function keysOf({ group, sketch }: Wording): (string | number)[] {
  return group === null ? bandsOf(sketch) : [group, ...bandsOf(sketch)];
}

function compare(one: Sketch, other: Sketch): { shared: number; share: number } {
  let shared = 0;
  let differing = 0;
  for (let bin = 0; bin < BINS; bin++) {
    if (one[bin] !== other[bin]) differing++;
    else if (one[bin] !== EMPTY) shared++;
  }
  return { shared, share: shared / (shared + differing) };
}

export function isNearIdentical(one: Wording, other: Wording): boolean {
  if (one.group !== null && one.group === other.group) return true;
  const { shared, share } = compare(one.sketch, other.sketch);
  if (one.sender && one.sender === other.sender) return share >= NEAR_IDENTICAL_FROM_SAME_SENDER;
  return share >= NEAR_IDENTICAL && shared >= FEWEST_SHARED_BINS;
}

/** Whether two texts share whole sentences, as those of one campaign do. */
export function isAlike(one: Sketch, other: Sketch): boolean {
  const { shared, share } = compare(one, other);
  return share >= ALIKE && shared >= FEWEST_SHARED_BINS;
}
