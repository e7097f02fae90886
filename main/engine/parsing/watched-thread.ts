import { Worker } from 'node:worker_threads';
import { BEGUN, FINISHED, type Batch } from './protocol.ts';

const CHECK_EVERY_MS = 150;
const INPUT_BUDGET_MS = 1200;
/** With less room for young objects, collecting them takes a tenth of the time. */
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 96 };

export interface ThreadListener {
  answered(outputs: unknown[]): void;
  /** `culprit` counts from the first unanswered input, and is null when no input is to blame. */
  died(culprit: number | null, cause: unknown): void;
}

/** Copies the bytes among the inputs into one buffer to hand over: a view would take its whole buffer along. */
function packed(inputs: unknown[]): { inputs: unknown[]; buffer: ArrayBuffer } {
  const sources = inputs.filter((input) => input instanceof Uint8Array);
  const bytes = new Uint8Array(sources.reduce((total, source) => total + source.length, 0));
  let end = 0;
  const views = inputs.map((input) => {
    if (!(input instanceof Uint8Array)) return input;
    bytes.set(input, end);
    return bytes.subarray(end, (end += input.length));
  });
  return { inputs: views, buffer: bytes.buffer };
}

/** A worker that is ended when one input holds it up. */
export class WatchedThread {
  readonly #progress = new Int32Array(new SharedArrayBuffer(8));
  readonly #worker: Worker;
  readonly #listener: ThreadListener;
  #sent = 0;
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

  send(batch: Batch): void {
    this.#sent += batch.inputs.length;
    const { inputs, buffer } = packed(batch.inputs);
    this.#worker.postMessage({ task: batch.task, inputs } satisfies Batch, [buffer]);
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
    this.#answered += outputs.length;
    if (this.#answered === this.#sent) {
      clearInterval(this.#watchdog);
      this.#watchdog = undefined;
    }
    this.#listener.answered(outputs);
  }

  /** The ordinal of the input in hand, from 1; 0 between inputs. */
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
    else if (spent - this.#suspect.since > INPUT_BUDGET_MS) this.#die(new Error('The worker hung.'));
  }

  #die(cause: unknown): void {
    if (this.#isStopped) return;
    const current = this.#current();
    void this.stop();
    this.#listener.died(current === 0 ? null : current - 1 - this.#answered, cause);
  }
}
