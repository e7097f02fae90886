import { calibrate, type Calibration } from './calibration.ts';
import type { Example, Specimen } from './example.ts';
import { addCorrection, removeCorrection, type CorrectionIndex } from './look-alikes.ts';
import type { Pool } from './pool.ts';

/** One account's examples, and what is known of them apart from the weights. */
export interface Task {
  name: string;
  examples: Map<string, Example>;
  /** Null only until its first examples are learnt. */
  pool: Pool | null;
  corrections: CorrectionIndex;
  /** How many examples of each kind each authenticated sender has. */
  signers: Map<string, { spam: number; good: number }>;
  evictedGood: number;
  calibration: Calibration;
  changesUntilCalibration: number;
  changesUntilRegrouping: number;
}

export function emptyTask(name: string): Task {
  return {
    name,
    examples: new Map(),
    pool: null,
    corrections: new Map(),
    signers: new Map(),
    evictedGood: 0,
    calibration: calibrate([], 0, 0),
    changesUntilCalibration: 0,
    changesUntilRegrouping: 0,
  };
}

export function examplesOf(task: Task): Example[] {
  return [...task.examples.values()];
}

function noteChange(task: Task, { sign, sender, authentication }: Example, change: 1 | -1): void {
  task.changesUntilCalibration--;
  task.changesUntilRegrouping--;
  if (authentication !== 'pass') return;
  const record = task.signers.get(sender) ?? { spam: 0, good: 0 };
  record[sign > 0 ? 'spam' : 'good'] += change;
  if (record.spam + record.good > 0) task.signers.set(sender, record);
  else task.signers.delete(sender);
}

/** How many good examples the message's sender has, if it is authenticated and has never sent spam. */
export function cleanRecord({ signers }: Task, { sender, authentication }: Specimen): number {
  const record = authentication === 'pass' ? signers.get(sender) : undefined;
  return record?.spam === 0 ? record.good : 0;
}

export function addToTask(task: Task, example: Example): void {
  task.examples.set(example.key, example);
  if (example.source === 'correction') addCorrection(task.corrections, example);
  noteChange(task, example, 1);
}

export function removeFromTask(task: Task, example: Example): void {
  task.examples.delete(example.key);
  if (example.source === 'correction') removeCorrection(task.corrections, example);
  noteChange(task, example, -1);
}

/** A task with fewer examples than this borrows from its pool to set thresholds. */
const ENOUGH_ALONE = 300;
const BORROWED = 1500;

export function recalibrate(task: Task): void {
  const own = examplesOf(task);
  const others = own.length < ENOUGH_ALONE ? (task.pool?.examples.slice(-BORROWED) ?? []) : [];
  task.calibration = calibrate(
    [...others.filter((example) => example.task !== task.name), ...own],
    task.pool?.odds.shift ?? 0,
    task.evictedGood,
  );
  task.changesUntilCalibration = 0.05 * own.length;
}
