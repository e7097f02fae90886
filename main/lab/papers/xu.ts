import { relevanceOf, type RelevancePrior } from '../../classifier/relevance.ts';
import { bagsOf, Vocabulary, vocabularyOf, type WordExample, type WordScorer } from './bag-of-words.ts';
import { boosted } from './boosting.ts';
import { estimateRelevance } from './relevance-em.ts';
import { topByInformationGain, wordFrequencies } from './selection.ts';
import type { SingleTaskLearner, WeightedBag } from './single-task.ts';

const SHARE_OF_WORDS = 0.8;

export interface XuSettings extends RelevancePrior {
  learner: SingleTaskLearner;
  /** How many models each account's voter is boosted to. Relevance always comes from single models. */
  rounds: number;
}

/**
 * Xu and Wang, "Research of Spam Filter System Based on Multitask Learning" (2010): each account learns
 * alone, and a verdict is the sum of all their votes, each weighted by its relevance to the account asking.
 */
export function trainXu(examples: WordExample[], { learner, rounds, ...prior }: XuSettings): WordScorer {
  const vocabulary = informativeWords(examples);
  const byTask = Map.groupBy(examples, ({ task }) => task);
  const tasks = [...byTask.values()].map((ofTask) => bagsOf(ofTask, vocabulary));
  const trainVoter = boosted(learner, rounds);
  const voters = tasks.map((bags) =>
    trainVoter(
      bags.map((bag) => ({ ...bag, weight: 1 })),
      vocabulary.size,
    ),
  );

  const fit = (bags: WeightedBag[]) => learner(bags, vocabulary.size);
  const relevance = new Map(
    [...byTask.keys()].map((task, own) => [task, estimateRelevance(tasks, own, fit, prior)]),
  );
  // An account with no examples predicts every other no better than a coin.
  const newcomer = tasks.map(() => relevanceOf(Math.log(0.5), prior));

  return (words, task) => {
    const counts = vocabulary.count(words);
    const weights = relevance.get(task) ?? newcomer;
    return voters.reduce((sum, voter, other) => sum + weights[other] * vote(voter(counts)), 0);
  };
}

function informativeWords(examples: WordExample[]): Vocabulary {
  const all = vocabularyOf(examples);
  const best = topByInformationGain(wordFrequencies(bagsOf(examples, all), all.size), SHARE_OF_WORDS);
  return new Vocabulary(best.map((number) => all.words[number]));
}

/** The chance of spam less the chance of good mail: from -1 to 1. */
function vote(logOdds: number): number {
  return Math.tanh(logOdds / 2);
}
