import { calibrate, type Calibration } from './calibration.ts';
import { addCorrection, removeCorrection, type CorrectionIndex } from './corrections.ts';
import type { Example, Specimen } from './example.ts';
import type { Pool } from './pool.ts';

/** One account's examples, and what is known of them apart from the weights. */
export interface Task {
  name: string;
  examples: Map<string, Example>;
  /** Null only until its first examples are learnt. */
  pool: Pool | null;
  corrections: CorrectionIndex;
  /** Each authenticated sender's examples. */
  signers: Map<string, Set<Example>>;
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

function noteChange(task: Task): void {
  task.changesUntilCalibration--;
  task.changesUntilRegrouping--;
}

/** How many undoubted good examples the message's sender has, if it is authenticated and has never sent spam. */
export function cleanRecord({ signers }: Task, { sender, authentication }: Specimen): number {
  const signed = authentication === 'pass' ? [...(signers.get(sender) ?? [])] : [];
  return signed.some(({ sign }) => sign > 0) ? 0 : signed.filter(({ doubted }) => !doubted).length;
}

export function addToTask(task: Task, example: Example): void {
  task.examples.set(example.key, example);
  if (example.source === 'correction') addCorrection(task.corrections, example);
  if (example.authentication === 'pass') {
    task.signers.set(example.sender, (task.signers.get(example.sender) ?? new Set<Example>()).add(example));
  }
  noteChange(task);
}

export function removeFromTask(task: Task, example: Example): void {
  task.examples.delete(example.key);
  if (example.source === 'correction') removeCorrection(task.corrections, example);
  const signed = task.signers.get(example.sender);
  if (signed?.delete(example) && signed.size === 0) task.signers.delete(example.sender);
  noteChange(task);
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
