import { logLikelihood, relevanceOf, type RelevancePrior } from '../../classifier/relevance.ts';
import type { Bag } from './bag-of-words.ts';
import { folds } from './folds.ts';
import type { SpamLogOdds, WeightedBag } from './single-task.ts';

const LIKELIHOOD_FOLDS = 2;
const SETTLED = 0.01;
/** A tree changes in jumps, so its relevances can circle for ever a little way from settling. */
const MAX_ROUNDS = 10;
/** Naive Bayes claims odds of e^100 to 1, and one such mistake would outweigh an account's other mail. */
const MAX_LOG_ODDS = Math.log(1000);

type Fit = (examples: WeightedBag[]) => SpamLogOdds;

/**
 * How much each task counts for task `own`, by expectation-maximisation: fit a model to every task's
 * examples weighted by relevance, take relevance from how well it predicts each task, and repeat.
 */
export function estimateRelevance(tasks: Bag[][], own: number, fit: Fit, prior: RelevancePrior): number[] {
  // Starting from the task alone keeps a majority that disagrees with it from confirming itself.
  let relevance = tasks.map((_, task) => Number(task === own));
  for (let round = 0; round < MAX_ROUNDS && tasks.length > 1; round++) {
    const previous = relevance;
    relevance = meanLogLikelihoods(tasks, previous, fit).map((mean, task) =>
      task === own ? 1 : relevanceOf(mean, prior),
    );
    if (relevance.every((value, task) => Math.abs(value - previous[task]) < SETTLED)) break;
  }
  return relevance;
}

/** For each task, over its messages, each scored by a model that has not seen it. */
function meanLogLikelihoods(tasks: Bag[][], relevance: number[], fit: Fit): number[] {
  // Sorted by class, so that every fold gets its share of both whatever order the mail came in.
  const examples = tasks.flatMap((bags, task) =>
    bags
      .toSorted((one, other) => Number(one.spam) - Number(other.spam))
      .map(({ indices, values, spam }) => ({ indices, values, spam, task, weight: relevance[task] })),
  );
  const totals = tasks.map(() => 0);
  for (const { training, heldOut } of folds(examples, LIKELIHOOD_FOLDS)) {
    const model = fit(training.filter(({ weight }) => weight > 0));
    for (const example of heldOut) {
      const logOdds = Math.min(Math.max(model(example), -MAX_LOG_ODDS), MAX_LOG_ODDS);
      totals[example.task] += logLikelihood(example.spam ? logOdds : -logOdds);
    }
  }
  return totals.map((total, task) => total / tasks[task].length);
}
