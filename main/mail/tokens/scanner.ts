import { describe, DIGIT, IDEOGRAPH, IGNORED, LETTER, SPACE, SYMBOL } from './characters.ts';
import { extendHash, hashOf } from './hashing.ts';

const ZERO = 0x30;
const LAST_ASCII = 0x7f;
const BLANK = 0x20;
const EMPTY_HASH = hashOf('');
const ZERO_HASH = hashOf('0');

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

  constructor(capacity: number) {
    this.characters = new Uint16Array(capacity);
    this.offsets = new Int32Array(capacity);
    this.wordHashes = new Int32Array(capacity);
    this.wordStarts = new Int32Array(capacity);
    this.wordEnds = new Int32Array(capacity);
  }

  /** Reads until the buffers are full. Each symbol is a word, but those of ASCII only `withPunctuation`. */
  scan(text: string, withPunctuation: boolean): void {
    const { characters, offsets } = this;
    let length = 0;
    let runStart = 0;
    let runKind = SPACE;
    this.wordCount = 0;

    for (let at = 0; at < text.length && length < characters.length; at++) {
      const code = text.codePointAt(at)!;
      const description = describe(code);
      const kind = description >> 16;
      const offset = at;
      if (code > 0xffff) at++;
      if (kind === IGNORED || (kind === SPACE && runKind === SPACE)) continue;
      if (kind !== runKind || kind === IDEOGRAPH || kind === SYMBOL) {
        if (runKind !== SPACE) length = this.endWord(runKind, runStart, length, withPunctuation);
        runStart = length;
        runKind = kind;
      }
      offsets[length] = offset;
      characters[length++] = kind === SPACE ? BLANK : description;
    }
    this.length = runKind === SPACE ? length : this.endWord(runKind, runStart, length, withPunctuation);
  }

  /** Records the word and gives its end, which comes sooner if it could be part of a date. */
  private endWord(kind: number, start: number, end: number, withPunctuation: boolean): number {
    const { characters } = this;
    if (kind === SYMBOL && !withPunctuation && characters[start] <= LAST_ASCII) return end;
    let hash = EMPTY_HASH;
    for (let at = start; at < end; at++) hash = extendHash(hash, characters[at]);
    if (kind === DIGIT ? this.couldBeDate(start, end) : kind === LETTER && isDateWord(hash)) {
      characters[start] = ZERO;
      end = start + 1;
      hash = ZERO_HASH;
    }
    this.wordHashes[this.wordCount] = hash;
    this.wordStarts[this.wordCount] = start;
    this.wordEnds[this.wordCount++] = end;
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
