import { relevanceOf, type RelevancePrior } from '../relevance.ts';
import { keepSelected, Vocabulary, type WordExample, type WordScorer } from './bag-of-words.ts';
import { estimateRelevance } from './relevance-em.ts';
import { topByInformationGain, wordFrequencies } from './selection.ts';
import type { SingleTaskLearner, WeightedBag } from './single-task.ts';

const SHARE_OF_WORDS = 0.8;

/**
 * Xu and Wang, "Research of Spam Filter System Based on Multitask Learning" (2010): each account learns
 * alone, and a verdict is the sum of all their votes, each weighted by its relevance to the account asking.
 */
export function trainXu(
  examples: WordExample[],
  learner: SingleTaskLearner,
  prior: RelevancePrior,
): WordScorer {
  const vocabulary = new Vocabulary(examples);
  const counted = examples.map(({ words, spam, task }) => ({ ...vocabulary.count(words), spam, task }));
  const selected = topByInformationGain(wordFrequencies(counted, vocabulary.size), SHARE_OF_WORDS);
  const byTask = Map.groupBy(counted, ({ task }) => task);
  const tasks = [...byTask.values()].map((bags) =>
    bags.map((bag) => ({ ...keepSelected(bag, selected), spam: bag.spam, weight: 1 })),
  );

  const fit = (bags: WeightedBag[]) => learner(bags, vocabulary.size);
  const voters = tasks.map(fit);
  const relevance = new Map(
    [...byTask.keys()].map((task, own) => [task, estimateRelevance(tasks, own, fit, prior)]),
  );
  // An account with no examples predicts every other no better than a coin.
  const newcomer = tasks.map(() => relevanceOf(Math.log(0.5), prior));

  return (words, task) => {
    const counts = keepSelected(vocabulary.count(words), selected);
    const weights = relevance.get(task) ?? newcomer;
    return voters.reduce((sum, voter, other) => sum + weights[other] * vote(voter(counts)), 0);
  };
}

/** The chance of spam less the chance of good mail: from -1 to 1. */
function vote(logOdds: number): number {
  return Math.tanh(logOdds / 2);
}
