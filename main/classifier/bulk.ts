import { isPresumed, type Example } from './example.ts';
import { count } from './feature-counts.ts';
import { admit, anchor, companions, markFresh, refresh, type Pool } from './pool.ts';
import { seededRandom } from './random.ts';
import { optimise, release, rescale, scoreExample } from './shared-svm.ts';

const FOLD_PASSES = 6;
const FINAL_PASSES = 12;
const MAX_ROUNDS = 3;
/** A batch that is at least this share of its pool has the whole pool trained afresh. */
const LARGE_BATCH = 0.25;

/** A folder is dirty when at least this share of it, and this many, score well on the other side. */
const DIRTY_SHARE = 0.02;
const DIRTY_COUNT = 3;
const CONTRADICTION = -0.15;
/** In a dirty folder, a label needs this margin out of sample to be believed. */
const BELIEVED_MARGIN = 0;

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
function crossValidateBatch({ svm }: Pool, batch: Example[]): void {
  const folds = foldsOf(batch);
  for (const fold of folds) {
    for (const example of fold) release(svm, example);
    optimise(svm, folds.filter((other) => other !== fold).flat(), FOLD_PASSES);
    for (const example of fold) example.heldOut = scoreExample(svm, example);
  }
}

/**
 * Doubts the labels that their held-out scores contradict, but only in folders that are evidently dirty:
 * in a clean one those are the examples that teach most. True if enough changed to be worth another look.
 */
function reviseDoubts(pool: Pool, examples: Example[]): boolean {
  let worthRepeating = false;
  for (const folder of Map.groupBy(examples.filter(isPresumed), ({ task, sign }) => sign + task).values()) {
    const contradicted = folder.filter(({ sign, heldOut }) => sign * heldOut < CONTRADICTION).length;
    const dirty = contradicted >= Math.max(DIRTY_COUNT, DIRTY_SHARE * folder.length);
    let changed = 0;
    for (const example of folder) {
      const doubted = dirty && example.sign * example.heldOut < BELIEVED_MARGIN;
      if (doubted === example.doubted) continue;
      release(pool.svm, example);
      count(pool.counts, example, -1);
      example.doubted = doubted;
      count(pool.counts, example, 1);
      changed++;
    }
    worthRepeating ||= changed > 0.005 * examples.length;
  }
  return worthRepeating;
}

/** Learns many examples at once, and gives each a score that is out of sample. */
export function learnMany(pool: Pool, batch: Example[]): void {
  admit(pool, batch);
  const afresh = batch.length >= LARGE_BATCH * pool.examples.length;
  const examined = afresh ? pool.examples : batch;

  for (let round = 1; ; round++) {
    if (afresh) crossValidatePool(pool);
    else crossValidateBatch(pool, batch);
    if (!reviseDoubts(pool, examined) || round === MAX_ROUNDS) break;
  }

  if (afresh) {
    rescale(pool.svm, pool.counts, examined);
    optimise(pool.svm, examined, FINAL_PASSES);
    markFresh(pool);
  } else {
    optimise(pool.svm, [...batch, ...companions(pool, batch.length)], FINAL_PASSES);
    for (const example of batch) if (example.alpha > 0) pool.nearMargin.push(example);
    if (pool.changesUntilRefresh <= 0) refresh(pool);
  }
  for (const example of examined) anchor(pool, example);
}
