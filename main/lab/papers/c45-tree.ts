import type { SparseRow } from '../../classifier/linear-svm.ts';
import { tally, weightOf, type Tally, type WeightedBag } from './single-task.ts';

/** C4.5's default confidence level for pruning, and the normal deviate that leaves that much above it. */
const CONFIDENCE = 0.25;
const DEVIATE = 0.6745;
/** The smaller tree wins unless it is expected to make this many more errors. */
const SIMPLICITY_ALLOWANCE = 0.1;

export interface Tree extends Tally {
  /** The errors expected of it on as much unseen mail as it has examples. */
  expectedErrors: number;
  /** Null in a leaf. */
  test: { word: number; present: Tree; absent: Tree } | null;
}

export function leaf({ spam, good }: Tally): Tree {
  return { spam, good, expectedErrors: pessimisticErrors(Math.min(spam, good), spam + good), test: null };
}

export function branch(word: number, present: Tree, absent: Tree): Tree {
  return {
    ...sum(present, absent),
    expectedErrors: present.expectedErrors + absent.expectedErrors,
    test: { word, present, absent },
  };
}

export function holds({ indices }: SparseRow, word: number): boolean {
  let low = 0;
  let high = indices.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (indices[middle] < word) low = middle + 1;
    else high = middle;
  }
  return indices[low] === word;
}

export function partition(examples: WeightedBag[], word: number) {
  const present: WeightedBag[] = [];
  const absent: WeightedBag[] = [];
  for (const example of examples) (holds(example, word) ? present : absent).push(example);
  return { present, absent };
}

/** From the bottom up, replaces a subtree by a leaf or by its larger branch where that should err no more. */
export function prune(tree: Tree, examples: WeightedBag[]): Tree {
  if (!tree.test) return tree;
  const parts = partition(examples, tree.test.word);
  const present = prune(tree.test.present, parts.present);
  const absent = prune(tree.test.absent, parts.absent);
  const kept = branch(tree.test.word, present, absent);
  const raised =
    weightOf(present) > weightOf(absent)
      ? withExamples(present, parts.absent)
      : withExamples(absent, parts.present);
  const collapsed = leaf(tree);

  const best = Math.min(kept.expectedErrors, raised.expectedErrors);
  if (collapsed.expectedErrors <= best + SIMPLICITY_ALLOWANCE) return collapsed;
  return raised.expectedErrors <= best + SIMPLICITY_ALLOWANCE ? prune(raised, examples) : kept;
}

/** The same tests, with further examples counted in the leaves that they reach. */
function withExamples(tree: Tree, examples: WeightedBag[]): Tree {
  if (examples.length === 0) return tree;
  if (!tree.test) return leaf(sum(tree, tally(examples)));
  const { word, present, absent } = tree.test;
  const parts = partition(examples, word);
  return branch(word, withExamples(present, parts.present), withExamples(absent, parts.absent));
}

function sum(one: Tally, other: Tally): Tally {
  return { spam: one.spam + other.spam, good: one.good + other.good };
}

/** The upper confidence limit on a leaf's errors: exact for none, and Wilson's from one up. */
export function pessimisticErrors(errors: number, weight: number): number {
  if (weight === 0) return 0;
  if (errors < 1) {
    const withNone = weight * (1 - CONFIDENCE ** (1 / weight));
    return withNone + errors * (pessimisticErrors(1, weight) - withNone);
  }
  const rate = (errors + 0.5) / weight;
  if (rate >= 1) return weight;
  const shift = DEVIATE ** 2 / weight;
  const spread = Math.sqrt(shift * (rate * (1 - rate) + shift / 4));
  return (weight * (rate + shift / 2 + spread)) / (1 + shift);
}
