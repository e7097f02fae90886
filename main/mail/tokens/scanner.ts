import { describe, DIGIT, IDEOGRAPH, IGNORED, LETTER, SPACE, SYMBOL } from './characters.ts';
import { extendHash, hashOf } from './hashing.ts';

const ZERO = 0x30;
const BLANK = 0x20;
const EMPTY_HASH = hashOf('');

const DATE_NAMES = `january february march april may june july august september october november december
  monday tuesday wednesday thursday friday saturday sunday`.split(/\s+/);
const DATE_WORDS = new Set(
  [...DATE_NAMES, ...DATE_NAMES.map((name) => name.slice(0, 3)), 'sept', 'tues', 'thur', 'thurs'].map(
    (name) => hashOf(name),
  ),
);

/**
 * Reads text into plain lower-case characters and words, in buffers that each scan reuses. When a message
 * was written says nothing about it, so names of days and months and numbers that could be part of a date
 * become zeros.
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

  /** Reads until the buffers are full. Symbols are words only `withSymbols`. */
  scan(text: string, withSymbols: boolean): void {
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
        if (runKind !== SPACE && (withSymbols || runKind !== SYMBOL)) {
          length = this.endWord(runKind, runStart, length);
        }
        runStart = length;
        runKind = kind;
      }
      offsets[length] = offset;
      characters[length++] = kind === SPACE ? BLANK : description;
    }
    const endsInWord = runKind !== SPACE && (withSymbols || runKind !== SYMBOL);
    this.length = endsInWord ? this.endWord(runKind, runStart, length) : length;
  }

  /** Records the word and gives its end, which comes sooner if it was the name of a day or month. */
  private endWord(kind: number, start: number, end: number): number {
    const { characters } = this;
    if (kind === DIGIT && this.couldBeDate(start, end)) characters.fill(ZERO, start, end);
    let hash = EMPTY_HASH;
    for (let at = start; at < end; at++) hash = extendHash(hash, characters[at]);
    if (kind === LETTER && end - start >= 3 && DATE_WORDS.has(hash)) {
      characters[start] = ZERO;
      return this.endWord(DIGIT, start, start + 1);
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
