import type { Example } from './example.ts';
import { count } from './feature-counts.ts';
import { findMisfiled } from './misfiled.ts';
import { admit, anchor, companions, markFresh, refresh, type Pool } from './pool.ts';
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
function reviseDoubts(pool: Pool, examples: Example[]): number {
  const tasks = new Set(examples.map(({ task }) => task));
  const misfiled = findMisfiled(pool.examples.filter(({ task }) => tasks.has(task)));
  const changed = examples.filter((example) => example.doubted !== misfiled.has(example));
  for (const example of changed) {
    release(pool.svm, example);
    count(pool.counts, example, -1);
    example.doubted = !example.doubted;
    count(pool.counts, example, 1);
  }
  return changed.length;
}

/** Learns many examples at once, and gives each a score that is out of sample. */
export function learnMany(pool: Pool, batch: Example[]): void {
  admit(pool, batch);
  const afresh = batch.length >= LARGE_BATCH * pool.examples.length;
  const examined = afresh ? pool.examples : batch;
  // Without older examples to push back, a batch of one class would teach that all mail is of that class.
  const older = afresh ? [] : companions(pool, Math.max(FEWEST_OLDER, batch.length));

  if (!afresh) {
    // Misfiled mail stands out best before any of it has been learnt.
    for (const example of batch) example.heldOut = scoreExample(pool.svm, example);
    reviseDoubts(pool, batch);
  }
  for (let round = 1; ; round++) {
    if (afresh) crossValidatePool(pool);
    else crossValidateBatch(pool, batch, older);
    if (reviseDoubts(pool, examined) <= SETTLED_SHARE * examined.length || round === MAX_ROUNDS) break;
  }

  if (afresh) {
    rescale(pool.svm, pool.counts, examined);
    optimise(pool.svm, examined, FINAL_PASSES);
    markFresh(pool);
  } else {
    optimise(pool.svm, [...batch, ...older], FINAL_PASSES);
    for (const example of batch) if (example.alpha > 0) pool.nearMargin.push(example);
    if (pool.changesUntilRefresh <= 0) refresh(pool);
  }
  for (const example of examined) anchor(pool, example);
}
