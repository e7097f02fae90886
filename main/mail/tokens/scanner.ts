import { describe, KIND } from './characters.ts';
import { extendHash, hashOf } from './hashing.ts';

const { SPACE, LETTER, DIGIT, IDEOGRAPH, SYMBOL, IGNORED } = KIND;
const ZERO = 0x30;
const LOWER_A = 0x61;
const LOWER_Z = 0x7a;
const LOWER_CASE_BIT = 0x20;
const LAST_ASCII = 0x7f;
const EMPTY_HASH = hashOf('');
const ZERO_HASH = hashOf('0');
const asciiDescriptions = Int32Array.from({ length: LAST_ASCII + 1 }, (_, code) => describe(code));

const DATE_NAMES = `january february march april may june july august september october november december
  monday tuesday wednesday thursday friday saturday sunday`.split(/\s+/);
const DATE_WORDS = new Set(
  [...DATE_NAMES, ...DATE_NAMES.map((name) => name.slice(0, 3)), 'sept', 'tues', 'thur', 'thurs'].map(
    (name) => hashOf(name),
  ),
);

/** Nearly every word is ruled out here, which is quicker than asking the set. */
const DATE_HASH_ENDINGS = new Uint8Array(1024);
for (const hash of DATE_WORDS) DATE_HASH_ENDINGS[hash & 1023] = 1;

function isDateWord(hash: number): boolean {
  return DATE_HASH_ENDINGS[hash & 1023] === 1 && DATE_WORDS.has(hash);
}

/**
 * Reads text into plain lower-case characters and words, in buffers that each scan reuses. When a message
 * was written says nothing about it, so names of days and months and numbers that could be part of a date
 * become one zero.
 */
export class Scanner {
  readonly characters: Uint16Array;
  /** Where each character stands in the text. */
  readonly offsets: Int32Array;
  readonly wordHashes: Int32Array;
  /** Each word's first character, and the one after its last. */
  readonly wordStarts: Int32Array;
  readonly wordEnds: Int32Array;
  length = 0;
  wordCount = 0;
  private withPunctuation = false;
  /** A copy of the text, which is quicker to read than a string of unknown layout. */
  private readonly units: Uint16Array;
  private readonly unitBytes: Buffer;

  constructor(capacity: number) {
    this.characters = new Uint16Array(capacity);
    this.units = new Uint16Array(2 * capacity);
    this.unitBytes = Buffer.from(this.units.buffer);
    this.offsets = new Int32Array(capacity);
    this.wordHashes = new Int32Array(capacity);
    this.wordStarts = new Int32Array(capacity);
    this.wordEnds = new Int32Array(capacity);
  }

  /** Reads until the buffers are full. Each symbol is a word, but those of ASCII only `withPunctuation`. */
  scan(text: string, withPunctuation: boolean): void {
    const { characters, offsets, units } = this;
    const unitCount = this.unitBytes.write(text, 'utf16le') / 2;
    const capacity = characters.length;
    let length = 0;
    let runStart = 0;
    let runKind = SPACE;
    let hash = EMPTY_HASH;
    this.wordCount = 0;
    this.withPunctuation = withPunctuation;

    for (let at = 0; at < unitCount && length < capacity; at++) {
      const offset = at;
      const unit = units[at];
      let description = asciiDescriptions[unit & LAST_ASCII];
      if (unit > LAST_ASCII) {
        // At the end of a sliced string, optimised `codePointAt` pairs a lone surrogate with the unit beyond it.
        const code = at + 1 < unitCount ? text.codePointAt(at)! : unit;
        description = describe(code);
        if (code > 0xffff) at++;
        if (description >> 16 === IGNORED) continue;
      }
      const kind = description >> 16;
      if (kind !== runKind || kind === IDEOGRAPH || kind === SYMBOL) {
        if (runKind !== SPACE) length = this.endWord(runKind, runStart, length, hash);
        runStart = length;
        runKind = kind;
        hash = EMPTY_HASH;
      } else if (kind === SPACE) {
        continue;
      }
      hash = extendHash(hash, description & 0xffff);
      offsets[length] = offset;
      characters[length++] = description;
      if (kind !== LETTER) continue;
      // Most characters are ASCII letters inside a word, and need none of the above.
      for (; at + 1 < unitCount && length < capacity; length++) {
        const letter = units[at + 1] | LOWER_CASE_BIT;
        if (letter < LOWER_A || letter > LOWER_Z) break;
        hash = extendHash(hash, letter);
        offsets[length] = ++at;
        characters[length] = letter;
      }
    }
    this.length = runKind === SPACE ? length : this.endWord(runKind, runStart, length, hash);
  }

  /** Records the word and gives its end, which comes sooner if it could be part of a date. */
  private endWord(kind: number, start: number, end: number, hash: number): number {
    if (kind === SYMBOL && !this.withPunctuation && this.characters[start] <= LAST_ASCII) return end;
    if (kind === DIGIT ? this.couldBeDate(start, end) : kind === LETTER && isDateWord(hash)) {
      this.characters[start] = ZERO;
      end = start + 1;
      hash = ZERO_HASH;
    }
    const word = this.wordCount++;
    this.wordHashes[word] = hash;
    this.wordStarts[word] = start;
    this.wordEnds[word] = end;
    return end;
  }

  /** A day, month, year or time stamp. Other numbers, such as a telephone's, are evidence. */
  private couldBeDate(start: number, end: number): boolean {
    const digits = end - start;
    if (digits <= 2 || digits === 6 || digits === 10 || digits >= 12) return true;
    const century = (this.characters[start] - ZERO) * 10 + this.characters[start + 1] - ZERO;
    return digits > 3 && (century === 19 || century === 20);
  }
}
