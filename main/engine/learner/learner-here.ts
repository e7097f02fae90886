import type { Learner } from './learner-api.ts';
import { createLearnerService } from './learner-service.ts';

/** A learner in the caller's thread, for a job that is over before a worker would have started. */
export function startLearnerHere({ folder }: { folder: string | null }): Learner {
  const methods = Object.entries(createLearnerService(folder)).map(([name, method]) => [
    name,
    (...parameters: unknown[]) =>
      Promise.resolve().then((): unknown => Reflect.apply(method, null, parameters)),
  ]);
  return Object.fromEntries(methods) as Learner;
}
