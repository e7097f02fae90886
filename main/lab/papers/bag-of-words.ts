import type { SparseRow } from '../../classifier/linear-svm.ts';

/** A training message as both papers see it. */
export interface WordExample {
  words: readonly string[];
  spam: boolean;
  task: string;
}

/** Above 0 for spam. */
export type WordScorer = (words: readonly string[], task: string) => number;

/** A message as the count of each word, with the words' numbers ascending. */
export interface Bag extends SparseRow {
  spam: boolean;
}

/** Numbers some distinct words in the order given. */
export class Vocabulary {
  readonly words: readonly string[];
  readonly #numbers: Map<string, number>;

  constructor(words: readonly string[]) {
    this.words = words;
    this.#numbers = new Map(words.map((word, number) => [word, number]));
  }

  get size(): number {
    return this.#numbers.size;
  }

  count(words: readonly string[]): SparseRow {
    const counts = new Map<number, number>();
    for (const word of words) {
      const number = this.#numbers.get(word);
      if (number !== undefined) counts.set(number, (counts.get(number) ?? 0) + 1);
    }
    const indices = Int32Array.from(counts.keys()).sort();
    return { indices, values: Float32Array.from(indices, (number) => counts.get(number) ?? 0) };
  }
}

/** The words of the training messages and no others, in the order first seen. */
export function vocabularyOf(examples: WordExample[]): Vocabulary {
  const seen = new Set<string>();
  for (const { words } of examples) for (const word of words) seen.add(word);
  return new Vocabulary([...seen]);
}

export function bagsOf(examples: WordExample[], vocabulary: Vocabulary): Bag[] {
  return examples.map(({ words, spam }) => ({ ...vocabulary.count(words), spam }));
}

export function hasBothClasses(examples: { spam: boolean }[]): boolean {
  return examples.some(({ spam }) => spam) && examples.some(({ spam }) => !spam);
}
