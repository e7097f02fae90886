import type { SparseRow } from '../../classifier/linear-svm.ts';
import type { Bag } from './bag-of-words.ts';

export interface WeightedBag extends Bag {
  weight: number;
}

/** The log-odds that a message, given as word counts, is spam. */
export type SpamLogOdds = (counts: SparseRow) => number;

/** What Xu and Wang's method builds on. The words are numbered from 0 up to `vocabularySize`. */
export type SingleTaskLearner = (examples: WeightedBag[], vocabularySize: number) => SpamLogOdds;

/** The weight of each class among some examples. */
export interface Tally {
  spam: number;
  good: number;
}

export function tally(examples: WeightedBag[]): Tally {
  const total = { spam: 0, good: 0 };
  for (const { spam, weight } of examples) total[spam ? 'spam' : 'good'] += weight;
  return total;
}

export function weightOf({ spam, good }: Tally): number {
  return spam + good;
}
