import { dot } from '../../classifier/linear-svm.ts';
import { tally, type SpamLogOdds, type WeightedBag } from './single-task.ts';

/** Multinomial naive Bayes with add-one smoothing. */
export function trainNaiveBayes(examples: WeightedBag[], vocabularySize: number): SpamLogOdds {
  const inSpam = new Float64Array(vocabularySize).fill(1);
  const inGood = new Float64Array(vocabularySize).fill(1);
  for (const { indices, values, spam, weight } of examples) {
    const occurrences = spam ? inSpam : inGood;
    for (let at = 0; at < indices.length; at++) occurrences[indices[at]] += weight * values[at];
  }
  const spamTotal = inSpam.reduce((sum, count) => sum + count, 0);
  const goodTotal = inGood.reduce((sum, count) => sum + count, 0);
  const logRatios = inSpam.map((count, word) => Math.log(count / spamTotal / (inGood[word] / goodTotal)));
  const { spam, good } = tally(examples);
  const priorLogOdds = Math.log((spam + 1) / (good + 1));
  return (counts) => priorLogOdds + dot(logRatios, counts);
}
