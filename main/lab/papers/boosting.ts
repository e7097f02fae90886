import { tally, weightOf, type SingleTaskLearner, type SpamLogOdds } from './single-task.ts';

/**
 * AdaBoost by reweighting, as in Quinlan's "Bagging, Boosting, and C4.5" (1996): each round gives half of
 * all weight to the examples that the last model got wrong. The odds are those of the weighted votes.
 */
export function boosted(learner: SingleTaskLearner, rounds: number): SingleTaskLearner {
  if (rounds === 1) return learner;
  return (initial, vocabularySize) => {
    const committee: { model: SpamLogOdds; say: number }[] = [];
    let examples = initial;
    while (committee.length < rounds) {
      const model = learner(examples, vocabularySize);
      const mistakes = new Set(examples.filter((example) => model(example) > 0 !== example.spam));
      const total = weightOf(tally(examples));
      const wrong = weightOf(tally([...mistakes]));
      const right = total - wrong;
      if (wrong >= right) {
        if (committee.length === 0) return model;
        break;
      }
      // The halves keep a faultless model's say finite.
      committee.push({ model, say: Math.log((right + 0.5) / (wrong + 0.5)) });
      if (wrong === 0) break;
      examples = examples.map((example) => ({
        ...example,
        weight: (example.weight * total) / (2 * (mistakes.has(example) ? wrong : right)),
      }));
    }
    return (counts) => {
      const votes = { spam: 0, good: 0 };
      for (const { model, say } of committee) votes[model(counts) > 0 ? 'spam' : 'good'] += say;
      return Math.log(votes.spam / votes.good);
    };
  };
}
