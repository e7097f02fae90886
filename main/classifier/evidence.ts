import { FEATURE_SLOTS, SECTION_COUNT } from '../../shared/features.ts';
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

/** Gives a function that takes scores apart. It serves until the model next changes, and each answer until the next. */
export function evidenceFrom(standpoint: Standpoint): (key: string, message: Specimen) => Evidence {
  const { task, pool, member } = standpoint;
  const alone = withoutOthers(standpoint);
  const isCommon = new Uint8Array(FEATURE_SLOTS);
  for (const slot of pool?.common ?? []) isCommon[slot] = 1;
  let room = new Float64Array(0);
  return (key, { features }) => {
    const { length } = features;
    if (room.length < 2 * length) room = new Float64Array(4 * length);
    const [parts, ownParts] = [
      room.subarray(0, length),
      room.subarray(room.length / 2, room.length / 2 + length),
    ];
    if (!pool) return { parts, fromOtherTasks: 0, alone };
    const self = task?.examples.get(key);
    contributions(pool.svm, member, features, self, parts);
    if (alone?.pool) contributions(alone.pool.svm, member, features, self, ownParts);
    const fromOtherTasks = alone?.pool ? shareBeyond(parts, ownParts) : Number(!task);
    for (let at = SECTION_COUNT; at < length; at++) if (isCommon[features[at]]) parts[at] = 0;
    return { parts, fromOtherTasks, alone };
  };
}
