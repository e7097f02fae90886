import { isInferred, type Example } from './example.ts';
import { count } from './feature-counts.ts';
import { findMisfiled } from './misfiled.ts';
import { admit, anchor, companions, learnOne, markFresh, refresh, withdraw, type Pool } from './pool.ts';
import { seededRandom } from './random.ts';
import { optimise, release, rescale, scoreExample } from './shared-svm.ts';

const FOLD_PASSES = 3;
const FINAL_PASSES = 4;
const FEWEST_OLDER = 300;
const MAX_ROUNDS = 5;
/** Doubting stops once a round changes no more than this share of the examples. */
const SETTLED_SHARE = 0.005;
/** A batch that is at least this share of its pool has the whole pool trained afresh. */
const LARGE_BATCH = 0.25;
/** So does spam that nobody has looked at, once there is this many times as much, and this many more. */
const OUTGROWN = { factor: 1.5, more: 5 };

/** A label is a suspect if the model gave it less than the first margin. Below the second it has all looked into. */
const SUSPECT_MARGIN = 0.2;
const ALARMING_MARGIN = -0.2;
const MAX_SUSPECTS = 100;

function foldsOf(examples: Example[]): Example[][] {
  const folds = Array.from({ length: examples.length > 3000 ? 3 : 5 }, (): Example[] => []);
  const random = seededRandom(examples.length);
  const shuffled = examples.map((example) => ({ example, rank: example.sign + random() }));
  shuffled.sort((a, b) => a.rank - b.rank);
  shuffled.forEach(({ example }, at) => folds[at % folds.length].push(example));
  return folds;
}

/** Scores each of the pool's examples with scales and weights that owe nothing to its label. */
function crossValidatePool({ svm, counts, examples }: Pool): void {
  const folds = foldsOf(examples);
  for (const fold of folds) {
    const rest = folds.filter((other) => other !== fold).flat();
    for (const example of fold) {
      example.alpha = 0;
      count(counts, example, -1);
    }
    rescale(svm, counts, rest);
    optimise(svm, rest, FOLD_PASSES);
    for (const example of fold) {
      example.heldOut = scoreExample(svm, example);
      count(counts, example, 1);
    }
  }
}

/** The same for a batch alone. The scales are older than the batch, so they can stay. */
function crossValidateBatch({ svm }: Pool, batch: Example[], older: Example[]): void {
  const folds = foldsOf(batch);
  for (const fold of folds) {
    for (const example of fold) release(svm, example);
    optimise(svm, [...folds.filter((other) => other !== fold).flat(), ...older], FOLD_PASSES);
    for (const example of fold) example.heldOut = scoreExample(svm, example);
  }
}

/** Leaves out the labels that are evidently wrong, and takes back those that no longer are. Gives how many changed. */
function reviseDoubts(pool: Pool, examples: Example[], stillDoubted: Example[] = []): number {
  const tasks = new Set(examples.map(({ task }) => task));
  const misfiled = findMisfiled(pool.examples.filter(({ task }) => tasks.has(task)));
  for (const example of stillDoubted) misfiled.add(example);
  const changed = examples.filter((example) => example.doubted !== misfiled.has(example));
  for (const example of changed) {
    release(pool.svm, example);
    count(pool.counts, example, -1);
    example.doubted = !example.doubted;
    count(pool.counts, example, 1);
  }
  return changed.length;
}

/** Cross-validates and doubts in turn, until the doubts settle. */
function examine(
  pool: Pool,
  examples: Example[],
  crossValidate: () => void,
  firstDoubted: Example[] = [],
): void {
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    crossValidate();
    // The few wrong labels that are believed would clear the rest bit by bit, so a first doubt is hard to lift.
    const stillDoubted = firstDoubted.filter(({ sign, heldOut }) => sign * heldOut < 0);
    if (reviseDoubts(pool, examples, stillDoubted) <= SETTLED_SHARE * examples.length) return;
  }
}

function trainAfresh(pool: Pool): void {
  const { svm, counts, examples } = pool;
  examine(pool, examples, () => crossValidatePool(pool));
  rescale(svm, counts, examples);
  optimise(svm, examples, FINAL_PASSES);
  markFresh(pool);
  pool.suspects = [];
  pool.spamWhenExamined = counts.spam;
  for (const example of examples) anchor(pool, example);
}

/** Trains on some of the pool's examples, none of which pulls on the weights yet. */
function trainBatch(pool: Pool, batch: Example[]): void {
  // Without older examples to push back, a batch of one class would teach that all mail is of that class.
  const older = companions(pool, Math.max(FEWEST_OLDER, batch.length));
  // Misfiled mail stands out best before any of it has been learnt.
  for (const example of batch) example.heldOut = scoreExample(pool.svm, example);
  reviseDoubts(pool, batch);
  const firstDoubted = batch.filter(({ doubted }) => doubted);
  examine(pool, batch, () => crossValidateBatch(pool, batch, older), firstDoubted);
  optimise(pool.svm, [...batch, ...older], FINAL_PASSES);
  for (const example of batch) if (example.alpha > 0) pool.nearMargin.push(example);
  if (pool.changesUntilRefresh <= 0) refresh(pool);
  for (const example of batch) anchor(pool, example);
}

/**
 * Whether held-out scores have gone out of date. Good mail that was scored when little spam was known looks
 * safer than it now is, and with nobody correcting, nothing else would show that.
 */
export function isOutgrown({ counts, spamWhenExamined }: Pool, batch: Example[]): boolean {
  const inferredSpam = batch.filter((example) => example.sign > 0 && isInferred(example)).length;
  return inferredSpam > 0 && counts.spam >= OUTGROWN.factor * spamWhenExamined + OUTGROWN.more;
}

/** Learns many examples at once, and gives each a score that is out of sample. */
export function learnMany(pool: Pool, batch: Example[]): void {
  const wasOutgrown = isOutgrown(pool, batch);
  admit(pool, batch);
  if (wasOutgrown || batch.length >= LARGE_BATCH * pool.examples.length) trainAfresh(pool);
  else trainBatch(pool, batch);
}

/**
 * Learns examples one after another. Wrong labels that come a few at a time would each make the next look
 * right, so the latest suspects are examined again as one batch. Says whether they were.
 */
export function learnFew(pool: Pool, batch: Example[]): boolean {
  const margins = new Map(
    batch.filter(isInferred).map((one) => [one, one.sign * scoreExample(pool.svm, one)]),
  );
  for (const example of batch) learnOne(pool, example);
  for (const [example, margin] of margins) if (margin < SUSPECT_MARGIN) pool.suspects.push(example);
  pool.suspects = pool.suspects.slice(-MAX_SUSPECTS);
  if (![...margins.values()].some((margin) => margin < ALARMING_MARGIN)) return false;
  withdraw(pool, new Set(pool.suspects));
  trainBatch(pool, pool.suspects);
  return true;
}
