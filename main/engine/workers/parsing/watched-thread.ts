import { Worker } from 'node:worker_threads';
import { BEGUN, FINISHED, type Batch } from './protocol.ts';

const CHECK_EVERY_MS = 60;
/** With less room for young objects, collecting them takes a tenth of the time. */
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 96 };
/** Buffers lie outside the heap and its limits, and a small PDF can unpack into huge ones. */
const MAX_BUFFER_BYTES = 384 * 1024 * 1024;

export interface ThreadListener {
  answered(outputs: unknown[]): void;
  /** `culprit` counts from the first unanswered batch, and is null when no batch is to blame. */
  died(culprit: number | null, cause: unknown): void;
}

/** Copies the sources into one buffer to hand over: a view would take its whole buffer along. */
function packed(sources: Uint8Array[]): { sources: Uint8Array[]; buffer: ArrayBuffer } {
  const bytes = new Uint8Array(sources.reduce((total, source) => total + source.length, 0));
  let end = 0;
  const views = sources.map((source) => {
    bytes.set(source, end);
    return bytes.subarray(end, (end += source.length));
  });
  return { sources: views, buffer: bytes.buffer };
}

/** A worker that is ended when one batch holds it up. */
export class WatchedThread {
  readonly #progress = new Int32Array(new SharedArrayBuffer(8));
  readonly #worker: Worker;
  readonly #listener: ThreadListener;
  /** The time allowed for each unanswered batch. */
  readonly #budgets: number[] = [];
  #answered = 0;
  #watchdog: NodeJS.Timeout | undefined;
  #suspect = { begun: 0, since: 0 };
  #isStopped = false;

  constructor(url: URL, listener: ThreadListener) {
    this.#listener = listener;
    this.#worker = new Worker(url, { workerData: this.#progress, resourceLimits: RESOURCE_LIMITS });
    this.#worker.on('message', (outputs: unknown[]) => this.#receive(outputs));
    this.#worker.on('error', (error) => this.#die(error));
    this.#worker.on('exit', (code) => this.#die(new Error(`The worker exited with code ${code}.`)));
    this.#worker.unref();
  }

  send(batch: Batch, budgetMs: number): void {
    this.#budgets.push(budgetMs);
    const { sources, buffer } = packed(batch.sources);
    this.#worker.postMessage({ ...batch, sources } satisfies Batch, [buffer]);
    // This timer is also what keeps the process alive while there is work.
    this.#watchdog ??= setInterval(() => void this.#check(), CHECK_EVERY_MS);
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearInterval(this.#watchdog);
    await this.#worker.terminate();
  }

  #receive(outputs: unknown[]): void {
    if (this.#isStopped) return;
    this.#answered++;
    this.#budgets.shift();
    if (this.#budgets.length === 0) {
      clearInterval(this.#watchdog);
      this.#watchdog = undefined;
    }
    this.#listener.answered(outputs);
  }

  /** The ordinal of the batch in hand, from 1; 0 between batches. */
  #current(): number {
    const begun = Atomics.load(this.#progress, BEGUN);
    return begun > Atomics.load(this.#progress, FINISHED) ? begun : 0;
  }

  /**
   * Counts time spent computing or with nothing to do. Time spent waiting for a core is left out, so that
   * a busy machine does not make mail unreadable.
   */
  async #check(): Promise<void> {
    const begun = this.#current();
    if (begun === 0) return;
    // This fails only for a worker that has just died, which its own event reports.
    const cpu = await this.#worker.cpuUsage().catch(() => null);
    if (!cpu || this.#current() !== begun) return;
    const spent = (cpu.user + cpu.system) / 1000 + this.#worker.performance.eventLoopUtilization().idle;
    if (this.#suspect.begun !== begun) this.#suspect = { begun, since: spent };
    const budgetMs = this.#budgets[begun - 1 - this.#answered];
    if (spent - this.#suspect.since > budgetMs) return this.#die(new Error('The worker hung.'));
    const heap = await this.#worker.getHeapStatistics().catch(() => null);
    if (heap && heap.external_memory > MAX_BUFFER_BYTES && this.#current() === begun) {
      this.#die(new Error('The worker ran out of memory.'));
    }
  }

  #die(cause: unknown): void {
    if (this.#isStopped) return;
    const current = this.#current();
    void this.stop();
    this.#listener.died(current === 0 ? null : current - 1 - this.#answered, cause);
  }
}
