import { costOf, isSupportVector, type Example } from './example.ts';
import { commonSlots, count, emptyCounts, type FeatureCounts } from './feature-counts.ts';
import { temperedOdds, type Odds } from './odds.ts';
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
  /** The slots that too much mail fills for them to be a reason. */
  common: Set<number>;
  examples: Example[];
  /**
   * Examples at or near the margin, in the order that they take turns to be optimised again. Each is here once:
   * optimised twice in one go, it would leave a pull in the weights that its alpha does not record.
   */
  nearMargin: Example[];
  turn: number;
  /** The latest inferred labels that were learnt a few at a time, and that the model did not expect. */
  suspects: Example[];
  /** What the SVM's scores mean. Shifted, a score is above 0 just where spam is more likely than not. */
  odds: Odds;
  /** How many more changes the present scales may serve for. */
  changesUntilRefresh: number;
  /** How much spam there was when every example was last cross-validated. */
  spamWhenExamined: number;
  /** How many examples there were when first contacts were last scored. */
  strangersScoredAt: { spam: number; good: number };
}

/** How many older examples are optimised along with a new one that the model got wrong or nearly so. */
const COMPANIONS = 20;
const REFRESH_GROWTH = 0.12;
const REFRESH_PASSES = 2;
/** A refresh looks at no more than this many examples besides the support vectors. */
const REFRESH_SWEEP = 4000;

/** Learning an example that scored this badly unsettles the examples like it, in any task. */
const UPHEAVAL_MARGIN = -0.4;
const UNSETTLED_GRADIENT = 0.15;
const MAX_UNSETTLED = 300;
const LATEST_FROM_SENDER = 16;

const USUAL_ODDS: Odds = { slope: 4, shift: 0 };
const LATEST_FOR_ODDS = 3000;

export function emptyPool(): Pool {
  const pool = {
    svm: emptySvm(),
    counts: emptyCounts(),
    common: new Set<number>(),
    examples: [],
    nearMargin: [],
    turn: 0,
    suspects: [],
    odds: USUAL_ODDS,
    changesUntilRefresh: 0,
    spamWhenExamined: 0,
    strangersScoredAt: { spam: 0, good: 0 },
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

function oddsOf(examples: Example[]): Odds {
  const latest = examples.slice(-LATEST_FOR_ODDS).filter(({ doubted }) => !doubted);
  return temperedOdds(
    latest.map(({ heldOut }) => heldOut),
    latest.map(({ sign }) => sign),
    USUAL_ODDS,
  );
}

/** Finishes a fit to new scales. */
export function markFresh(pool: Pool): void {
  pool.nearMargin = pool.examples.filter(isSupportVector);
  pool.common = commonSlots(pool.counts);
  pool.odds = oddsOf(pool.examples);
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

/** Optimises some examples until they agree with each other, and keeps the new support vectors in turn. */
function optimiseTogether(pool: Pool, examples: Example[], passes: number): void {
  const resting = examples.filter((example) => !isSupportVector(example));
  optimise(pool.svm, examples, passes);
  for (const example of resting)
    if (isSupportVector(example) && !pool.nearMargin.includes(example)) pool.nearMargin.push(example);
}

/** Finds the examples that lie furthest from their optimum, and lets them answer a large change. */
function resettle(pool: Pool, cause: Example[]): void {
  const unsettled: { example: Example; distance: number }[] = [];
  for (const example of pool.nearMargin) {
    if (example.doubted) continue;
    const gradient =
      example.sign * scoreExample(pool.svm, example) - 1 + example.alpha / (2 * costOf(example));
    const distance = isSupportVector(example) ? Math.abs(gradient) : -gradient;
    if (distance > UNSETTLED_GRADIENT) unsettled.push({ example, distance });
  }
  const worst = unsettled.sort((a, b) => b.distance - a.distance).slice(0, MAX_UNSETTLED);
  optimiseTogether(pool, [...new Set([...cause, ...worst.map(({ example }) => example)])], 10);
}

/** The latest examples from the same sender that say otherwise, such as another account's newsletters. */
function dissenters({ examples }: Pool, { sender, sign }: Example): Example[] {
  if (!sender) return [];
  return examples
    .filter((other) => other.sign !== sign && other.sender === sender)
    .slice(-LATEST_FROM_SENDER);
}

/** Learns one example. The more of a surprise it is, the more of the others are optimised again. */
export function learnOne(pool: Pool, example: Example): void {
  example.heldOut = scoreExample(pool.svm, example);
  admit(pool, [example]);
  const margin = example.sign * example.heldOut;
  if (margin < 1) {
    optimiseTogether(pool, [example], 1);
    optimise(pool.svm, [...new Set([...companions(pool, COMPANIONS), example])], 1);
    const opposed = dissenters(pool, example);
    if (opposed.length > 0) optimiseTogether(pool, [example, ...opposed], 10);
    if (margin < UPHEAVAL_MARGIN) resettle(pool, [example]);
  }
  const isDue = pool.changesUntilRefresh <= 0;
  if (isDue) refresh(pool);
  if (isDue || margin < 1) anchor(pool, example);
}

/** Takes examples' pull out of the weights, and lets the others settle back. */
export function withdraw(pool: Pool, examples: Set<Example>): void {
  const hadSupport = [...examples].some(isSupportVector);
  for (const example of examples) release(pool.svm, example);
  pool.nearMargin = pool.nearMargin.filter((example) => !examples.has(example));
  if (!hadSupport) return;
  resettle(pool, []);
  optimise(pool.svm, pool.nearMargin, 2);
}

/** Drops examples. Their features stay counted, since they were true of the mail. */
export function evict(pool: Pool, examples: Set<Example>): void {
  pool.examples = pool.examples.filter((example) => !examples.has(example));
  pool.suspects = pool.suspects.filter((example) => !examples.has(example));
  withdraw(pool, examples);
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
  pool.suspects = pool.suspects.filter(({ task }) => pool.svm.members.has(task));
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
