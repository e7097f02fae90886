import { parentPort, workerData } from 'node:worker_threads';
import { reportOf, type ProblemReport } from '../../../shared/problem.ts';
import { createLearnerService, type LearnerService } from './learner-service.ts';

export interface Call {
  method: keyof LearnerService;
  parameters: unknown[];
}

export type Answer = { result: unknown } | { problem: ProblemReport };

const service = createLearnerService(workerData as string | null);

function answer({ method, parameters }: Call): Answer {
  try {
    return { result: Reflect.apply(service[method], service, parameters) };
  } catch (error) {
    return { problem: reportOf(error) };
  }
}

parentPort?.on('message', (call: Call) => parentPort?.postMessage(answer(call)));
