import { isSupportVector, type Example } from './example.ts';
import { count, emptyCounts } from './feature-counts.ts';
import type { Pool } from './pool.ts';
import { emptySvm, optimise, ownWeights, rescale, scoreExample } from './shared-svm.ts';

const FOLDS = 3;
const PASSES = 2;
/** Training starts from the present weights, and needs only the examples that may end on the margin. */
const MOST_TRAINED = 1000;
/** The scores are worked out again once either class has changed by this share. */
const GROWTH = 0.4;

/** Each origin's examples, the earliest first. */
function byOrigin(examples: Example[]): Example[][] {
  const inOrder = examples.filter(({ origin }) => origin).sort((a, b) => a.receivedAt - b.receivedAt);
  return [...Map.groupBy(inOrder, ({ origin }) => origin).values()];
}

/** The first message of each class from each origin. One that writes daily then counts no more than the rest. */
export function firstContactsAmong(examples: Example[]): Example[] {
  return byOrigin(examples.filter(({ doubted }) => !doubted)).flatMap((mail) =>
    [1, -1].flatMap((sign) => mail.find((example) => example.sign === sign) ?? []),
  );
}

/** Scores first contacts by copies of the model that have seen nothing from their origin. */
function holdOutOrigins({ svm, counts, examples }: Pool): void {
  const origins = byOrigin(examples).sort((a, b) => a[0].sign - b[0].sign || b.length - a.length);
  if (origins.length === 0) return;
  const others = examples.filter((example) => !isSupportVector(example));
  others.sort((a, b) => a.sign * a.heldOut - b.sign * b.heldOut);
  const support = examples.filter(isSupportVector);
  const trained = [...support, ...others.slice(0, Math.max(0, MOST_TRAINED - support.length))];
  const copy = emptySvm();
  for (const [task, { relevance, own }] of svm.members) {
    copy.members.set(task, { relevance, own: own && ownWeights() });
  }

  for (let fold = 0; fold < FOLDS; fold++) {
    const held = new Set(origins.filter((_, at) => at % FOLDS === fold).flat());
    const rest = trained.filter((example) => !held.has(example)).map((example) => ({ ...example }));
    const restCounts = { ...emptyCounts(), spam: counts.spam, good: counts.good };
    restCounts.inSpam.set(counts.inSpam);
    restCounts.inGood.set(counts.inGood);
    for (const example of held) count(restCounts, example, -1);
    rescale(copy, restCounts, rest);
    optimise(copy, rest, PASSES);
    for (const example of firstContactsAmong([...held])) example.asStranger = scoreExample(copy, example);
  }
}

/** Brings the first contacts' scores up to date if the pool has outgrown them. Says whether it had. */
export function rescoreStrangers(pool: Pool): boolean {
  const { spam, good } = pool.counts;
  const hasChanged = (now: number, then: number) => Math.abs(now - then) > GROWTH * then;
  if (!hasChanged(spam, pool.strangersScoredAt.spam) && !hasChanged(good, pool.strangersScoredAt.good)) {
    return false;
  }
  pool.strangersScoredAt = { spam, good };
  holdOutOrigins(pool);
  return true;
}
