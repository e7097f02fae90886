const EXAMINED_CHARACTERS = 1000;
const MIN_SHINGLES = 8;
/** Messages that differ in their first words and share a long footer are not alike. */
const OPENING_SHINGLES = 12;
const OPENING_SEEDS = [0x9e3779b1, 0x85ebca77];
const BODY_SEEDS = [0xc2b2ae3d, 0x27d4eb2f, 0x165667b1, 0x7feb352d];

/** A signature or a list's footer is shared by messages that have nothing else in common. */
const FOOTER = /\n(?:-- ?\n|[-_]{20})/;
/** The short lines and the first clause that open a message, where the reader's name goes. */
const GREETING = /^(?:.{0,30}\n){0,3}(?:[^\n,:!，：！]{0,40}[,:!，：！])?/;
/** What changes from one copy to the next: quoted lines, links, addresses, codes and capitalised names. */
const VARYING = /^[>:|].*|(?<![!-~])[!-.:-?A-~]*[\d@/][!-~]*|\b[A-Z][a-z]+/gm;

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
  for (const shingle of shingles) {
    const mixed = Math.imul(shingle ^ seed, seed);
    least = Math.min(least, Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d));
  }
  return least;
}

/** A key that near-identical texts share. Null where there is too little wording to tell. */
export function likenessOf(text: string): string | null {
  const wording = text
    .slice(0, EXAMINED_CHARACTERS)
    .split(FOOTER, 1)[0]
    .replace(GREETING, '')
    .replace(VARYING, ' ');
  const shingles = shinglesOf(wording.toLowerCase());
  if (new Set(shingles.slice(0, MIN_SHINGLES * 4)).size < MIN_SHINGLES) return null;
  const opening = shingles.slice(0, OPENING_SHINGLES);
  const minima = [
    ...OPENING_SEEDS.map((seed) => minHash(opening, seed)),
    ...BODY_SEEDS.map((seed) => minHash(shingles, seed)),
  ];
  const key = Buffer.allocUnsafe(minima.length * 2);
  minima.forEach((least, index) => key.writeUInt16LE(least & 0xffff, index * 2));
  return key.toString('base64url');
}
