import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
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

  constructor(store: Store) {
    this.#store = store;
  }

  write<Result>(transaction: () => Result): Promise<Result> {
    return this.#inTurn(async () => {
      // The log starts afresh only after a checkpoint during which nothing was written.
      if (!this.#hasFailed && this.#store.loggedPages() > CHECKPOINT_PAGES) await this.#checkpoint();
      await nextTurn();
      return this.#store.transaction(transaction);
    });
  }

  /** Runs a job while no checkpoint is under way. */
  alone<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => job());
  }

  async close(): Promise<void> {
    await this.alone(() => this.#worker?.terminate());
  }

  async #checkpoint(): Promise<void> {
    const url = workerUrl('checkpoint-worker', import.meta.url);
    const worker = (this.#worker ??= new Worker(url, { workerData: this.#store.path }));
    worker.ref();
    worker.postMessage(null);
    // SQLite then does it on this thread, and a write reports whatever is wrong with the disk.
    await once(worker, 'message').catch(() => (this.#hasFailed = true));
    worker.unref();
  }
}
