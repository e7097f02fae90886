import { Problem } from '../../../shared/problem.ts';
import type { Batch, Input, Output, TaskName } from './protocol.ts';
import { WatchedThread } from './watched-thread.ts';

/** A second batch waits in the worker, so that it does not idle while this thread is busy. */
const BATCHES_IN_HAND = 2;
const IDLE_MS = 30_000;

interface Job extends Batch {
  /** Inputs that hung or crashed a worker, by their place in `inputs`. */
  culprits: Set<number>;
  resolve(outputs: unknown[]): void;
  reject(problem: Problem): void;
}

interface Member {
  thread: WatchedThread;
  jobs: Job[];
}

const innocentPlaces = (job: Job): number[] =>
  [...job.inputs.keys()].filter((place) => !job.culprits.has(place));

function finish(job: Job, outputs: unknown[]): void {
  let next = 0;
  job.resolve(job.inputs.map((_, place) => (job.culprits.has(place) ? null : outputs[next++])));
}

/** Spreads batches over workers, and replaces a worker that an input has hung or crashed. */
export class Pool {
  readonly #url: URL;
  readonly #size: number;
  #members: Member[] = [];
  readonly #queue: Job[] = [];
  #idleTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(url: URL, size: number) {
    this.#url = url;
    this.#size = size;
  }

  /** One output for each input, or null for one that hung or crashed its worker. */
  run<Name extends TaskName>(
    task: Name,
    inputs: Input<Name>[],
    isUrgent: boolean,
  ): Promise<(Output<Name> | null)[]> {
    return new Promise((resolve, reject) => {
      const job: Job = { task, inputs, culprits: new Set(), resolve: resolve as Job['resolve'], reject };
      if (isUrgent) this.#queue.unshift(job);
      else this.#queue.push(job);
      this.#dispatch();
    });
  }

  warmUp(): void {
    if (this.#members.length === 0 && !this.#isClosed) this.#hire();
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
    if (this.#isClosed) {
      for (const job of this.#queue.splice(0))
        job.reject(new Problem('unexpected', 'The mail parser is closed.'));
      return;
    }
    while (this.#queue.length > 0) {
      const member = this.#available();
      if (!member) return;
      const [job] = this.#queue.splice(0, 1);
      const inputs = innocentPlaces(job).map((place) => job.inputs[place]);
      if (inputs.length === 0) {
        finish(job, []);
        continue;
      }
      member.jobs.push(job);
      member.thread.send({ task: job.task, inputs });
    }
    this.#idleTimer = setTimeout(() => this.#dismissIdle(), IDLE_MS).unref();
  }

  #available(): Member | undefined {
    const free = this.#members.find((member) => member.jobs.length === 0);
    if (free) return free;
    // A new worker takes longer to start than a lone small batch takes to wait its turn.
    const isWorthHiring =
      this.#members.length === 0 || this.#queue.length > 1 || this.#queue[0].inputs.length > 1;
    if (this.#members.length < this.#size && isWorthHiring) return this.#hire();
    return this.#members.find((member) => member.jobs.length < BATCHES_IN_HAND);
  }

  #hire(): Member {
    const member: Member = {
      jobs: [],
      thread: new WatchedThread(this.#url, {
        answered: (outputs) => {
          finish(member.jobs.splice(0, 1)[0], outputs);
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
    const unanswered = dead.jobs.flatMap((job) => innocentPlaces(job).map((place) => ({ job, place })));
    if (culprit === null) {
      const problem = new Problem('worker-crashed', `The mail parser stopped. ${String(cause)}`, { cause });
      for (const job of dead.jobs) job.reject(problem);
    } else {
      unanswered[culprit].job.culprits.add(unanswered[culprit].place);
      this.#queue.unshift(...dead.jobs);
    }
    this.#dispatch();
  }

  /** One worker stays, so that a message that arrives is read at once. */
  #dismissIdle(): void {
    if (this.#members.some((member) => member.jobs.length > 0)) return;
    for (const member of this.#members.splice(1)) void member.thread.stop();
  }
}
