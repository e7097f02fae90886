import { SECTION_COUNT } from '../../shared/features.ts';
import { isSupportVector, type Specimen } from './example.ts';
import { contributions, partOf } from './shared-svm.ts';
import { examplesOf } from './task.ts';
import type { Standpoint } from './verdict.ts';

export interface Evidence {
  /** What each entry of the message's features adds to its score, or 0 if most mail has it. */
  parts: Float64Array;
  /** The share of that which other tasks' examples put there. */
  fromOtherTasks: number;
  /** The standpoint without what other tasks taught; null if they taught nothing. */
  alone: Standpoint | null;
}

/** Whether weighing evidence from this standpoint reads the training examples' features. */
export function needsExamples({ task, pool }: Standpoint): boolean {
  return Boolean(task && pool && pool.svm.members.size > 1);
}

function withoutOthers(standpoint: Standpoint): Standpoint | null {
  const { task, pool } = standpoint;
  if (!task || !pool) return pool ? { ...standpoint, pool: undefined } : null;
  if (!needsExamples(standpoint)) return null;
  const own = examplesOf(task).filter(({ doubted }) => !doubted);
  const svm = { ...partOf(pool.svm, task.name, own.filter(isSupportVector)), bias: pool.svm.bias };
  const spam = own.filter(({ sign }) => sign > 0).length;
  return { ...standpoint, pool: { ...pool, svm, counts: { ...pool.counts, spam, good: own.length - spam } } };
}

function shareBeyond(parts: Float64Array, ownParts: Float64Array): number {
  let own = 0;
  let others = 0;
  for (let at = 0; at < parts.length; at++) {
    own += Math.abs(ownParts[at]);
    others += Math.abs(parts[at] - ownParts[at]);
  }
  return others > 0 ? others / (own + others) : 0;
}

/** Gives a function that takes scores apart. It serves until the model next changes. */
export function evidenceFrom(standpoint: Standpoint): (key: string, message: Specimen) => Evidence {
  const { task, pool, member } = standpoint;
  const alone = withoutOthers(standpoint);
  return (key, { features }) => {
    if (!pool) return { parts: new Float64Array(features.length), fromOtherTasks: 0, alone };
    const self = task?.examples.get(key);
    const parts = contributions(pool.svm, member, features, self);
    const ownParts = alone?.pool && contributions(alone.pool.svm, member, features, self);
    const fromOtherTasks = ownParts ? shareBeyond(parts, ownParts) : Number(!task);
    for (let at = SECTION_COUNT; at < parts.length; at++) if (pool.common.has(features[at])) parts[at] = 0;
    return { parts, fromOtherTasks, alone };
  };
}
