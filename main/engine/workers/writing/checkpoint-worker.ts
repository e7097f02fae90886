import { parentPort, workerData } from 'node:worker_threads';
import { checkpoint } from '../../../store/database.ts';

parentPort?.on('message', () => {
  checkpoint(workerData as string);
  parentPort?.postMessage(null);
});
