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
  for (const shingle of shingles) {
    const mixed = Math.imul(shingle ^ seed, seed);
    least = Math.min(least, Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d));
  }
  return least;
}

/** A key that near-identical texts share. Null where there is too little wording to tell. */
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
  const key = Int32Array.of(opening, ...SEEDS.map((seed) => minHash(shingles, seed)));
  return Buffer.from(key.buffer).toString('base64url');
}
