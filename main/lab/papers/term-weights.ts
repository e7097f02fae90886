import { squaredLengthOf, type SparseRow } from '../../classifier/linear-svm.ts';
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

/** The vector without the words for which `selected` is 0. */
function keepSelected({ indices, values }: SparseRow, selected: Uint8Array): SparseRow {
  const kept = { indices: new Int32Array(indices.length), values: new Float32Array(indices.length) };
  let length = 0;
  for (let at = 0; at < indices.length; at++) {
    if (!selected[indices[at]]) continue;
    kept.indices[length] = indices[at];
    kept.values[length++] = values[at];
  }
  return { indices: kept.indices.subarray(0, length), values: kept.values.subarray(0, length) };
}
