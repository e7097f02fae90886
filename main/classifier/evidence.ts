import { isSupportVector, type Specimen } from './example.ts';
import { contributions, partOf, type SharedSvm } from './shared-svm.ts';
import { examplesOf } from './task.ts';
import type { Standpoint } from './verdict.ts';

export interface Evidence {
  /** What each entry of the message's features adds to its score. */
  parts: Float64Array;
  /** The share of that which other tasks' examples put there. */
  fromOtherTasks: number;
}

/** Whether weighing evidence from this standpoint reads the training examples' features. */
export function needsExamples({ task, pool }: Standpoint): boolean {
  return Boolean(task && pool && pool.svm.members.size > 1);
}

/** Gives a function that takes scores apart. It serves until the model next changes. */
export function evidenceFrom(standpoint: Standpoint): (key: string, message: Specimen) => Evidence {
  const { task, pool, member } = standpoint;
  if (!pool) return (_, { features }) => ({ parts: new Float64Array(features.length), fromOtherTasks: 0 });
  const ownPart: SharedSvm | null =
    task && needsExamples(standpoint)
      ? partOf(pool.svm, task.name, examplesOf(task).filter(isSupportVector))
      : null;

  return (key, { features }) => {
    const self = task?.examples.get(key);
    const parts = contributions(pool.svm, member, features, self);
    if (!task || !ownPart) return { parts, fromOtherTasks: task ? 0 : 1 };
    const ownParts = contributions(ownPart, member, features, self);
    let own = 0;
    let others = 0;
    for (let at = 0; at < parts.length; at++) {
      own += Math.abs(ownParts[at]);
      others += Math.abs(parts[at] - ownParts[at]);
    }
    return { parts, fromOtherTasks: others > 0 ? others / (own + others) : 0 };
  };
}
