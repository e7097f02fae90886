import { isAlike, sketchOf, type Sketch } from '../../shared/likeness.ts';
import type { Example, Specimen } from './example.ts';

/** A task's newest spam, each with the sketch of its wording. */
export type LatestSpam = Map<Example, Sketch>;

const KEPT = 400;
const SPARE = 100;
const SAMPLED = 50;
/** A new kind of spam can always begin, so belonging to no campaign divides the odds by this at most. */
const MOST_NOVELTY = 4;

export function addSpam(latest: LatestSpam, example: Example): void {
  latest.set(example, sketchOf(example.features));
  if (latest.size <= KEPT + SPARE) return;
  const newestFirst = [...latest.keys()].sort((a, b) => b.receivedAt - a.receivedAt);
  for (const old of newestFirst.slice(KEPT)) latest.delete(old);
}

/** The spam that shares much of a message's wording, apart from the message itself. */
export function spamLike(latest: LatestSpam, key: string, { features }: Specimen): Example[] {
  const sketch = sketchOf(features);
  const alike: Example[] = [];
  for (const [spam, wording] of latest) {
    if (!spam.doubted && spam.key !== key && isAlike(sketch, wording)) alike.push(spam);
  }
  return alike;
}

/**
 * How much lower the log-odds of spam are for a message that is like none of it. The more of an account's
 * spam comes in campaigns, the more that says.
 */
export function noveltyIn(latest: LatestSpam): number {
  const sample = [...latest.keys()].slice(-SAMPLED);
  const alone = sample.filter((spam) => spamLike(latest, spam.key, spam).length === 0);
  return Math.log(Math.min(MOST_NOVELTY, (sample.length + 1) / (alone.length + 1)));
}
