import { calibrate, UNCALIBRATED, type Calibration } from './calibration.ts';
import { addSpam, noveltyIn, type LatestSpam } from './campaigns.ts';
import { addCorrection, removeCorrection, type CorrectionIndex } from './corrections.ts';
import type { Example } from './example.ts';
import type { Pool } from './pool.ts';

/** One account's examples, and what is known of them apart from the weights. */
export interface Task {
  name: string;
  examples: Map<string, Example>;
  /** Null only until its first examples are learnt. */
  pool: Pool | null;
  corrections: CorrectionIndex;
  /** The examples of each address, and of each origin. */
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

function examplesFrom({ senders }: Task, senderOrOrigin: string): Example[] {
  return [...(senders.get(senderOrOrigin) ?? [])];
}

/** How many undoubted good examples an address or origin has signed, or 0 if it has ever signed spam. */
export function cleanRecord(task: Task, senderOrOrigin: string): number {
  const signed = examplesFrom(task, senderOrOrigin).filter(({ authentication }) => authentication === 'pass');
  return signed.some(({ sign }) => sign > 0) ? 0 : signed.filter(({ doubted }) => !doubted).length;
}

const namesOf = ({ sender, origin }: Example): string[] => (sender ? [sender, origin] : []);

export function addToTask(task: Task, example: Example): void {
  const { key, sign, source } = example;
  task.examples.set(key, example);
  if (source === 'correction') addCorrection(task.corrections, example);
  for (const name of namesOf(example)) {
    task.senders.set(name, (task.senders.get(name) ?? new Set<Example>()).add(example));
  }
  if (sign > 0) addSpam(task.latestSpam, example);
  noteChange(task);
}

export function removeFromTask(task: Task, example: Example): void {
  task.examples.delete(example.key);
  if (example.source === 'correction') removeCorrection(task.corrections, example);
  task.latestSpam.delete(example);
  for (const name of namesOf(example)) {
    const sent = task.senders.get(name);
    if (sent?.delete(example) && sent.size === 0) task.senders.delete(name);
  }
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
