import { squaredLengthOf, type SparseRow } from '../linear-svm.ts';
import { keepSelected } from './bag-of-words.ts';
import type { WordFrequencies } from './selection.ts';

export type Weighting = 'tf' | 'tf-idf';

/** Turns word counts into Wang's vector: the selected words, weighted and scaled to unit length. */
export function termWeigher(
  { spamMessages, goodMessages, inSpam, inGood }: WordFrequencies,
  selected: Uint8Array,
  weighting: Weighting,
): (counts: SparseRow) => SparseRow {
  const factors = new Float64Array(selected.length).map((_, word) => {
    if (weighting === 'tf' || !selected[word]) return 1;
    return Math.log((spamMessages + goodMessages) / (inSpam[word] + inGood[word]) + 0.01);
  });
  return (counts) => {
    const row = keepSelected(counts, selected);
    const { indices, values } = row;
    for (let at = 0; at < values.length; at++) values[at] *= factors[indices[at]];
    const length = Math.sqrt(squaredLengthOf(row));
    for (let at = 0; at < values.length; at++) values[at] /= length;
    return row;
  };
}
