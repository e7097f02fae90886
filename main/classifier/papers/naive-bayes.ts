import { dot } from '../linear-svm.ts';
import { tally, type SpamLogOdds, type WeightedBag } from './single-task.ts';

/** Multinomial naive Bayes, with add-one smoothing over the words that these examples hold. */
export function trainNaiveBayes(examples: WeightedBag[], vocabularySize: number): SpamLogOdds {
  const inSpam = new Float64Array(vocabularySize);
  const inGood = new Float64Array(vocabularySize);
  for (const { indices, values, spam, weight } of examples) {
    const occurrences = spam ? inSpam : inGood;
    for (let at = 0; at < indices.length; at++) occurrences[indices[at]] += weight * values[at];
  }
  const isKnown = (word: number): boolean => inSpam[word] + inGood[word] > 0;
  const knownWords = inSpam.reduce((count, _, word) => count + Number(isKnown(word)), 0);
  const spamTotal = inSpam.reduce((sum, count) => sum + count, knownWords);
  const goodTotal = inGood.reduce((sum, count) => sum + count, knownWords);
  const logRatios = inSpam.map((count, word) =>
    isKnown(word) ? Math.log(((count + 1) * goodTotal) / ((inGood[word] + 1) * spamTotal)) : 0,
  );
  const { spam, good } = tally(examples);
  const priorLogOdds = Math.log((spam + 1) / (good + 1));

  return (counts) => priorLogOdds + dot(logRatios, counts);
}
