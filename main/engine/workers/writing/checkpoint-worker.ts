import { parentPort, workerData } from 'node:worker_threads';
import { type Chore, doChore } from '../../../store/database.ts';

parentPort?.on('message', (chore: Chore) => {
  doChore(workerData as string, chore);
  parentPort?.postMessage(null);
});
