import { parentPort, workerData } from 'node:worker_threads';
import { BEGUN, FINISHED, type Batch, type Tasks } from './protocol.ts';

/** Answers the pool's batches from inside a worker, one input at a time. */
export function serve(tasks: Tasks): void {
  const progress = workerData as Int32Array;
  let previous = Promise.resolve();

  async function answer({ task, inputs }: Batch): Promise<void> {
    const outputs: unknown[] = [];
    for (const input of inputs) {
      Atomics.add(progress, BEGUN, 1);
      outputs.push(await tasks[task](input as never));
      Atomics.add(progress, FINISHED, 1);
    }
    parentPort?.postMessage(outputs);
  }

  parentPort?.on('message', (batch: Batch) => {
    previous = previous.then(() => answer(batch));
  });
}
