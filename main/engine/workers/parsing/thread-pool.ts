import { Problem } from '../../../../shared/problem.ts';
import type { Batch, Output, TaskName } from './protocol.ts';
import { WatchedThread } from './watched-thread.ts';

/** Further batches wait in the worker, so that it does not idle while this thread is busy. */
const BATCHES_IN_HAND = 6;
const IDLE_MS = 30_000;
/** After this many messages a worker's heap has grown, and it does not shrink while the worker is idle. */
const WORN_AFTER = 500;
/** The time that one message may take, and the part of it that a whole batch gets before it is taken apart. */
const MESSAGE_BUDGET_MS = 1200;
const BATCH_BUDGET_MS = 400;

interface Habits {
  messageBudgetMs: number;
  /** One small worker stays until `rest`, so that a message that is opened is shown at once. */
  staysWarm: boolean;
}

interface Job {
  batch: Batch;
  budgetMs: number;
  resolve: (outputs: unknown[]) => void;
  reject: (problem: unknown) => void;
}

interface Member {
  thread: WatchedThread;
  jobs: Job[];
  messagesRead: number;
}

/** Jobs of one message each, which between them answer for a job that has hung or crashed its worker. */
function takenApart({ batch, resolve, reject }: Job): Job[] {
  const jobs = batch.sources.map((source) => ({
    batch: { ...batch, sources: [source] },
    budgetMs: MESSAGE_BUDGET_MS - BATCH_BUDGET_MS,
    ...Promise.withResolvers<unknown[]>(),
  }));
  Promise.all(jobs.map(({ promise }) => promise)).then((outputs) => resolve(outputs.flat()), reject);
  return jobs;
}

/** Spreads batches over workers, and replaces a worker that a message has hung or crashed. */
export class ThreadPool {
  readonly #url: URL;
  readonly #size: number;
  readonly #habits: Habits;
  #members: Member[] = [];
  readonly #queue: Job[] = [];
  #idleTimer: NodeJS.Timeout | undefined;
  #usedAt = 0;
  #isClosed = false;

  constructor(
    url: URL,
    size: number,
    habits: Habits = { messageBudgetMs: MESSAGE_BUDGET_MS, staysWarm: true },
  ) {
    this.#habits = habits;
    this.#url = url;
    this.#size = size;
  }

  /** One output for each message, or null for one that hung or crashed its worker. */
  run<Name extends TaskName>(batch: Batch<Name>, isUrgent: boolean): Promise<(Output<Name> | null)[]> {
    return new Promise((resolve, reject) => {
      const budgetMs = batch.sources.length > 1 ? BATCH_BUDGET_MS : this.#habits.messageBudgetMs;
      const job: Job = { batch, budgetMs, resolve: resolve as Job['resolve'], reject };
      if (isUrgent) this.#queue.unshift(job);
      else this.#queue.push(job);
      this.#dispatch();
    });
  }

  warmUp(): void {
    this.#usedAt = performance.now();
    if (this.#members.length === 0 && !this.#isClosed) this.#hire();
  }

  /** Ends every worker if none has had work for this long. The next batch starts another. */
  rest(quietMs: number): void {
    if (performance.now() - this.#usedAt >= quietMs) this.#dismiss(0);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const members = this.#members.splice(0);
    this.#queue.push(...members.flatMap((member) => member.jobs));
    this.#dispatch();
    await Promise.all(members.map((member) => member.thread.stop()));
  }

  #dispatch(): void {
    clearTimeout(this.#idleTimer);
    this.#usedAt = performance.now();
    if (this.#isClosed) {
      for (const job of this.#queue.splice(0)) job.reject(new Problem('unexpected/parser-closed'));
      return;
    }
    while (this.#queue.length > 0) {
      const member = this.#available();
      if (!member) return;
      const [job] = this.#queue.splice(0, 1);
      member.jobs.push(job);
      member.thread.send(job.batch, job.budgetMs);
    }
    this.#idleTimer = setTimeout(() => this.#dismissIdle(), IDLE_MS).unref();
  }

  #available(): Member | undefined {
    const free = this.#members.find((member) => member.jobs.length === 0);
    if (free) return free;
    // A new worker takes longer to start than a few batches take to wait their turn.
    const isWorthHiring = this.#members.length === 0 || this.#queue.length > 1;
    if (this.#members.length < this.#size && isWorthHiring) return this.#hire();
    return this.#members.find((member) => member.jobs.length < BATCHES_IN_HAND);
  }

  #hire(): Member {
    const member: Member = {
      jobs: [],
      messagesRead: 0,
      thread: new WatchedThread(this.#url, {
        answered: (outputs) => {
          member.messagesRead += outputs.length;
          member.jobs.shift()?.resolve(outputs);
          this.#dispatch();
        },
        died: (culprit, cause) => this.#replace(member, culprit, cause),
      }),
    };
    this.#members.push(member);
    return member;
  }

  #replace(dead: Member, culprit: number | null, cause: unknown): void {
    this.#members = this.#members.filter((member) => member !== dead);
    if (culprit === null) {
      const problem = new Problem('worker-crashed/parser', { detail: String(cause) }, { cause });
      for (const job of dead.jobs) job.reject(problem);
    } else {
      const [blamed] = dead.jobs.splice(culprit, 1);
      if (blamed.batch.sources.length === 1) blamed.resolve([null]);
      else dead.jobs.unshift(...takenApart(blamed));
      this.#queue.unshift(...dead.jobs);
    }
    this.#dispatch();
  }

  #dismissIdle(): void {
    const { staysWarm } = this.#habits;
    const isWorn = this.#members.some(({ messagesRead }) => messagesRead > WORN_AFTER);
    this.#dismiss(staysWarm && !isWorn ? 1 : 0);
    if (staysWarm && isWorn) this.warmUp();
  }

  #dismiss(kept: number): void {
    if (this.#members.some((member) => member.jobs.length > 0)) return;
    for (const member of this.#members.splice(kept)) void member.thread.stop();
  }
}
