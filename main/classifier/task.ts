import { calibrate, UNCALIBRATED, type Calibration } from './calibration.ts';
import { addSpam, noveltyIn, type LatestSpam } from './campaigns.ts';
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
  /** Each sender's examples. */
  senders: Map<string, Set<Example>>;
  latestSpam: LatestSpam;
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
    senders: new Map(),
    latestSpam: new Map(),
    evictedGood: 0,
    calibration: UNCALIBRATED,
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

export function examplesFrom({ senders }: Task, sender: string): Example[] {
  return [...(senders.get(sender) ?? [])];
}

/** How many undoubted good examples the message's sender has, if it is authenticated and has never sent spam. */
export function cleanRecord(task: Task, { sender, authentication }: Specimen): number {
  if (authentication !== 'pass') return 0;
  const signed = examplesFrom(task, sender).filter((example) => example.authentication === 'pass');
  return signed.some(({ sign }) => sign > 0) ? 0 : signed.filter(({ doubted }) => !doubted).length;
}

export function addToTask(task: Task, example: Example): void {
  const { key, sender, sign, source } = example;
  task.examples.set(key, example);
  if (source === 'correction') addCorrection(task.corrections, example);
  if (sender) task.senders.set(sender, (task.senders.get(sender) ?? new Set<Example>()).add(example));
  if (sign > 0) addSpam(task.latestSpam, example);
  noteChange(task);
}

export function removeFromTask(task: Task, example: Example): void {
  task.examples.delete(example.key);
  if (example.source === 'correction') removeCorrection(task.corrections, example);
  task.latestSpam.delete(example);
  const sent = task.senders.get(example.sender);
  if (sent?.delete(example) && sent.size === 0) task.senders.delete(example.sender);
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
    noveltyIn(task.latestSpam),
  );
  task.changesUntilCalibration = 0.05 * own.length;
}
