import { isSupportVector, type Example } from './example.ts';
import { count, emptyCounts, type FeatureCounts } from './feature-counts.ts';
import {
  emptySvm,
  optimise,
  ownWeights,
  release,
  rescale,
  reseat,
  scoreExample,
  scoreWithoutSelf,
  type SharedSvm,
} from './shared-svm.ts';

/** Tasks that agree about what spam is, their examples, and the SVM they share. */
export interface Pool {
  svm: SharedSvm;
  counts: FeatureCounts;
  examples: Example[];
  /** Examples at or near the margin, in the order that they take turns to be optimised again. */
  nearMargin: Example[];
  turn: number;
  /** How many more changes the present scales may serve for. */
  changesUntilRefresh: number;
}

/** How many older examples are optimised along with a new one that the model got wrong or nearly so. */
const COMPANIONS = 40;
const REFRESH_GROWTH = 0.2;
const REFRESH_PASSES = 3;
/** A refresh looks at no more than this many examples besides the support vectors. */
const REFRESH_SWEEP = 4000;

export function emptyPool(): Pool {
  const pool = {
    svm: emptySvm(),
    counts: emptyCounts(),
    examples: [],
    nearMargin: [],
    turn: 0,
    changesUntilRefresh: 0,
  };
  rescale(pool.svm, pool.counts, []);
  return pool;
}

/** Makes examples part of the pool without training on them yet. */
export function admit(pool: Pool, examples: Example[]): void {
  for (const example of examples) {
    pool.examples.push(example);
    count(pool.counts, example, 1);
  }
  pool.changesUntilRefresh -= examples.length;
}

/** Notes that the scales and the support vectors are up to date. */
export function markFresh(pool: Pool): void {
  pool.nearMargin = pool.examples.filter(isSupportVector);
  pool.changesUntilRefresh = 2 + pool.examples.length * REFRESH_GROWTH;
}

/** Brings the scales up to date and fits the weights to them, with work that is bounded. */
export function refresh(pool: Pool): void {
  const { svm, examples } = pool;
  rescale(svm, pool.counts, examples);
  const others = examples.filter((example) => !isSupportVector(example));
  others.sort((a, b) => a.sign * a.heldOut - b.sign * b.heldOut);
  optimise(svm, [...examples.filter(isSupportVector), ...others.slice(0, REFRESH_SWEEP)], REFRESH_PASSES);
  markFresh(pool);
}

/** The next examples whose turn it is. */
export function companions(pool: Pool, wanted: number): Example[] {
  const { nearMargin } = pool;
  const chosen: Example[] = [];
  while (chosen.length < Math.min(wanted, nearMargin.length)) {
    pool.turn = (pool.turn + 1) % nearMargin.length;
    chosen.push(nearMargin[pool.turn]);
  }
  return chosen;
}

/** Ties an example's out-of-sample score to the present weights, so that it moves on with them. */
export function anchor(pool: Pool, example: Example): void {
  example.offset = example.heldOut - scoreWithoutSelf(pool.svm, example);
}

/** Learns one example in a time that does not depend on how many there are. */
export function learnOne(pool: Pool, example: Example): void {
  example.heldOut = scoreExample(pool.svm, example);
  admit(pool, [example]);
  if (pool.changesUntilRefresh <= 0) {
    refresh(pool);
  } else if (example.sign * example.heldOut < 1) {
    optimise(pool.svm, [example], 1);
    optimise(pool.svm, [...companions(pool, COMPANIONS), example], 1);
    pool.nearMargin.push(example);
  } else {
    return;
  }
  anchor(pool, example);
}

/** Drops examples. Their features stay counted, since they were true of the mail. */
export function evict(pool: Pool, examples: Set<Example>): void {
  const hadSupport = [...examples].some(isSupportVector);
  for (const example of examples) release(pool.svm, example);
  pool.examples = pool.examples.filter((example) => !examples.has(example));
  pool.nearMargin = pool.nearMargin.filter((example) => !examples.has(example));
  if (hadSupport) optimise(pool.svm, pool.nearMargin, 2);
}

/** Undoes what examples taught. */
export function unlearn(pool: Pool, examples: Set<Example>): void {
  for (const example of examples) count(pool.counts, example, -1);
  pool.changesUntilRefresh -= examples.size;
  evict(pool, examples);
}

/** Takes tasks out, with their examples and counts. */
export function expel(pool: Pool, tasks: string[]): void {
  if (tasks.length === 0) return;
  for (const task of tasks) pool.svm.members.delete(task);
  const staying = pool.examples.filter(({ task }) => pool.svm.members.has(task));
  pool.examples = [];
  pool.counts = emptyCounts();
  admit(pool, staying);
  refresh(pool);
}

/** Relevance is an estimate, and smaller changes in it are not worth training for. */
const RELEVANCE_STEP = 0.1;

/** Gives each task its relevance, and weights of its own if it has company. */
export function seat(pool: Pool, relevances: Map<string, number>): void {
  const hasCompany = relevances.size > 1;
  for (const [task, relevance] of relevances) {
    const seated = pool.svm.members.get(task);
    const suits = seated && Math.abs(seated.relevance - relevance) < RELEVANCE_STEP;
    if (suits && Boolean(seated.own) === hasCompany) continue;
    const support = pool.examples.filter((example) => example.task === task && isSupportVector(example));
    reseat(pool.svm, task, { relevance, own: hasCompany ? ownWeights() : null }, support);
    optimise(pool.svm, support, 1);
  }
}
