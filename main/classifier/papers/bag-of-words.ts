import type { SparseRow } from '../linear-svm.ts';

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

/** Numbers the words of the training messages, and no others. */
export class Vocabulary {
  readonly #numbers = new Map<string, number>();

  constructor(examples: WordExample[]) {
    for (const { words } of examples) {
      for (const word of words) if (!this.#numbers.has(word)) this.#numbers.set(word, this.#numbers.size);
    }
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

/** The vector without the words for which `selected` is 0. */
export function keepSelected({ indices, values }: SparseRow, selected: Uint8Array): SparseRow {
  const kept = { indices: new Int32Array(indices.length), values: new Float32Array(indices.length) };
  let length = 0;
  for (let at = 0; at < indices.length; at++) {
    if (!selected[indices[at]]) continue;
    kept.indices[length] = indices[at];
    kept.values[length++] = values[at];
  }
  return { indices: kept.indices.subarray(0, length), values: kept.values.subarray(0, length) };
}

export function hasBothClasses(examples: { spam: boolean }[]): boolean {
  return examples.some(({ spam }) => spam) && examples.some(({ spam }) => !spam);
}
