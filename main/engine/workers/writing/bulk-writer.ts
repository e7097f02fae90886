import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Chore } from '../../../store/database.ts';
import type { Store } from '../../../store/store.ts';
import { oneAtATime } from '../../batches.ts';
import { workerUrl } from '../../worker-url.ts';

const CHECKPOINT_PAGES = 3000;

/**
 * Makes the writes of long jobs without holding up this thread: each gets a turn of the event loop to itself,
 * and between them a worker does the checkpoints.
 */
export class BulkWriter {
  readonly #store: Store;
  readonly #inTurn = oneAtATime();
  #worker: Worker | null = null;
  #hasFailed = false;
  #usedAt = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  write<Result>(transaction: () => Result): Promise<Result> {
    return this.#inTurn(async () => {
      // The log starts afresh only after a checkpoint during which nothing was written.
      if (!this.#hasFailed && this.#store.loggedPages() > CHECKPOINT_PAGES)
        // SQLite then does it on this thread, and a write reports whatever is wrong with the disk.
        await this.#inWorker('checkpoint').catch(() => (this.#hasFailed = true));
      await nextTurn();
      this.#usedAt = performance.now();
      return this.#store.transaction(transaction);
    });
  }

  /** Rewrites the database, so that nothing deleted can be read from it. */
  async scrub(): Promise<void> {
    if (this.#store.path) await this.alone(() => this.#inWorker('scrub'));
  }

  /** Runs a job while no checkpoint is under way. */
  alone<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => job());
  }

  /** Gives back what long jobs took, SQLite's cache and the worker, if none has written for this long. */
  async rest(quietMs: number): Promise<void> {
    if (performance.now() - this.#usedAt < quietMs) return;
    this.#store.emptyCache();
    if (this.#worker) await this.close();
  }

  async close(): Promise<void> {
    await this.alone(async () => {
      await this.#worker?.terminate();
      this.#worker = null;
    });
  }

  async #inWorker(chore: Chore): Promise<void> {
    const url = workerUrl('checkpoint-worker', import.meta.url);
    const worker = (this.#worker ??= new Worker(url, { workerData: this.#store.path }));
    worker.ref();
    worker.postMessage(chore);
    try {
      await once(worker, 'message');
    } catch (error) {
      this.#worker = null;
      throw error;
    }
    worker.unref();
  }
}
