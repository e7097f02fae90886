import { groupByAgreement, type Group } from './agreement.ts';
import { isOutgrown, learnFew, learnMany } from './bulk.ts';
import { leastInformative } from './eviction.ts';
import { isInferred, untrained, type Example } from './example.ts';
import { emptyPool, evict, expel, seat, unlearn, type Pool } from './pool.ts';
import { rescoreStrangers } from './strangers.ts';
import { addToTask, emptyTask, examplesOf, recalibrate, removeFromTask, type Task } from './task.ts';

/** All that has been learnt, as plain data. */
export interface Model {
  tasks: Map<string, Task>;
  /** The one with the largest task comes first. */
  pools: Pool[];
  sharing: boolean;
}

/** What is now known of a message: a new example, or null to unlearn it. */
export interface Change {
  task: string;
  key: string;
  example: Example | null;
}

/** Up to this many inferred labels, or corrections, are learnt one after another. */
const FEW_INFERRED = 15;
const FEW_CORRECTIONS = 100;
const REGROUPING_GROWTH = 0.3;
/** Eviction goes this far below the capacity, so that it is seldom needed. */
const KEPT_SHARE = 0.97;

export function emptyModel(): Model {
  return { tasks: new Map(), pools: [], sharing: true };
}

function poolOf(model: Model, example: Example): Pool {
  return model.tasks.get(example.task)!.pool!;
}

function groupsOf({ tasks, sharing }: Model): Group[] {
  if (!sharing || tasks.size === 1) return [...tasks.keys()].map((name) => new Map([[name, 1]]));
  return groupByAgreement(new Map([...tasks].map(([name, task]) => [name, examplesOf(task)])));
}

/** Puts each task in the pool of those it agrees with. Gives the examples of the tasks that moved. */
function regroup(model: Model): Example[] {
  const groups = groupsOf(model);
  const pools: Pool[] = [];
  const moved: Task[] = [];
  for (const group of groups) {
    const members = [...group.keys()].map((name) => model.tasks.get(name)!);
    const pool = members.find(({ pool }) => pool && !pools.includes(pool))?.pool ?? emptyPool();
    pools.push(pool);
    for (const task of members) {
      if (task.pool !== pool) moved.push(task);
      task.pool = pool;
      task.changesUntilRegrouping = REGROUPING_GROWTH * task.examples.size;
    }
  }
  pools.forEach((pool, at) => {
    expel(
      pool,
      [...pool.svm.members.keys()].filter((name) => !groups[at].has(name)),
    );
    seat(pool, groups[at]);
  });
  model.pools = pools;
  for (const task of moved) task.changesUntilCalibration = 0;
  return moved.flatMap(examplesOf).map((example) => Object.assign(example, untrained()));
}

function train(model: Model, examples: Example[]): void {
  for (const [pool, batch] of Map.groupBy(examples, (example) => poolOf(model, example))) {
    const isMany =
      batch.length > (batch.some(isInferred) ? FEW_INFERRED : FEW_CORRECTIONS) || isOutgrown(pool, batch);
    if (isMany) learnMany(pool, batch);
    const wereExamined = isMany || learnFew(pool, batch);
    if (rescoreStrangers(pool) || wereExamined) {
      for (const name of pool.svm.members.keys()) model.tasks.get(name)!.changesUntilCalibration = 0;
    }
  }
  for (const task of model.tasks.values()) if (task.changesUntilCalibration <= 0) recalibrate(task);
}

/** Learns changes, of which each message has one at most. */
export function learn(model: Model, changes: Change[]): void {
  const added: Example[] = [];
  const replaced: Example[] = [];
  let regroupingDue = false;
  for (const { task: name, key, example } of changes) {
    if (example && !model.tasks.has(name)) model.tasks.set(name, emptyTask(name));
    const task = model.tasks.get(name);
    if (!task) continue;
    const earlier = task.examples.get(key);
    if (earlier) {
      removeFromTask(task, earlier);
      replaced.push(earlier);
      task.changesUntilCalibration = 0;
    }
    if (example) {
      addToTask(task, example);
      added.push(example);
    }
    regroupingDue ||= task.changesUntilRegrouping <= 0;
  }
  for (const [pool, examples] of Map.groupBy(replaced, (example) => poolOf(model, example))) {
    unlearn(pool, new Set(examples));
  }
  train(model, regroupingDue ? [...new Set([...regroup(model), ...added])] : added);
}

export function setSharing(model: Model, sharing: boolean): void {
  model.sharing = sharing;
  train(model, regroup(model));
}

/** Drops the least informative examples if there are more than `capacity`, and gives them. */
export function bound(model: Model, capacity: number): Example[] {
  if (model.pools.reduce((sum, { examples }) => sum + examples.length, 0) <= capacity) return [];
  const all = model.pools.flatMap(({ examples }) => examples);
  const dropped = leastInformative(all, Math.floor(KEPT_SHARE * capacity));
  for (const example of dropped) {
    const task = model.tasks.get(example.task)!;
    removeFromTask(task, example);
    if (example.sign < 0) task.evictedGood++;
  }
  for (const [pool, examples] of Map.groupBy(dropped, (example) => poolOf(model, example))) {
    evict(pool, new Set(examples));
  }
  return dropped;
}
