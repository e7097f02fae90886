import { parentPort, workerData } from 'node:worker_threads';
import { BEGUN, FINISHED, type Batch, type Tasks } from './protocol.ts';

/** Answers the pool's batches from inside a worker. */
export function serve(tasks: Tasks): void {
  const progress = workerData as Int32Array;
  let previous = Promise.resolve();

  async function answer({ task, sources, extras }: Batch): Promise<void> {
    Atomics.add(progress, BEGUN, 1);
    // Side by side, messages share the many turns of the event loop that splitting takes.
    const outputs = await Promise.all(sources.map((source) => tasks[task](source, extras)));
    Atomics.add(progress, FINISHED, 1);
    parentPort?.postMessage(outputs);
  }

  parentPort?.on('message', (batch: Batch) => {
    previous = previous.then(() => answer(batch));
  });
}
