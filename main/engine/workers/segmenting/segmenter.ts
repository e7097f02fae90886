import { type ChildProcess, fork } from 'node:child_process';
import { Problem } from '../../../../shared/problem.ts';
import { workerUrl } from '../../worker-url.ts';
import type { Cut } from './segmenter-worker.ts';

/**
 * Cuts Chinese into words, in a process that starts on first use. nodejieba takes over a second to load, which
 * nothing else should wait for, and the end of a thread would not give back its 230 MB.
 */
export class Segmenter {
  #child: ChildProcess | null = null;
  readonly #waiting: PromiseWithResolvers<Cut>[] = [];
  #usedAt = 0;

  cut(runs: string[]): Promise<Cut> {
    const caller = Promise.withResolvers<Cut>();
    this.#waiting.push(caller);
    (this.#child ??= this.#start()).send(runs);
    return caller.promise;
  }

  /** Ends the process if it has had no work for this long. */
  rest(quietMs: number): void {
    if (this.#waiting.length === 0 && performance.now() - this.#usedAt >= quietMs) this.close();
  }

  close(cause?: unknown): void {
    this.#child?.kill();
    this.#child = null;
    for (const { reject } of this.#waiting.splice(0))
      reject(new Problem('worker-crashed/segmenter', {}, { cause }));
  }

  #start(): ChildProcess {
    const child = fork(workerUrl('segmenter-worker', import.meta.url), {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const end = (cause: unknown) => child === this.#child && this.close(cause);
    return child
      .on('error', end)
      .on('exit', end)
      .on('message', (answer: Cut) => {
        this.#usedAt = performance.now();
        if (child === this.#child) this.#waiting.shift()?.resolve(answer);
      });
  }
}
