import { Worker } from 'node:worker_threads';
import { Problem } from '../../../shared/problem.ts';
import { workerUrl } from '../worker-url.ts';
import type { Learner } from './learner-api.ts';
import type { Answer, Call } from './learner-worker.ts';

/** Starts the learner's thread. `folder` holds the saved model; null keeps it in memory only. */
export function startLearner({ folder }: { folder: string | null }): Learner {
  const worker = new Worker(workerUrl('learner-worker', import.meta.url), { workerData: folder });
  const waiting: PromiseWithResolvers<unknown>[] = [];
  let stopped: Problem | null = null;

  function stop(cause?: unknown): void {
    stopped ??= new Problem('worker-crashed/learner', {}, { cause });
    for (const { reject } of waiting.splice(0)) reject(stopped);
  }

  worker.on('error', stop).on('exit', () => stop());
  worker.on('message', (answer: Answer) => {
    const caller = waiting.shift();
    if (waiting.length === 0) worker.unref();
    if ('result' in answer) caller?.resolve(answer.result);
    else caller?.reject(Problem.from(answer.problem));
  });
  // An idle learner does not keep the process alive.
  worker.unref();

  function remote<Method extends keyof Learner>(method: Method): Learner[Method] {
    const call = async (...parameters: unknown[]): Promise<unknown> => {
      if (stopped) throw stopped;
      worker.postMessage({ method, parameters } satisfies Call);
      worker.ref();
      const caller = Promise.withResolvers<unknown>();
      waiting.push(caller);
      return caller.promise;
    };
    return call as Learner[Method];
  }

  return {
    load: remote('load'),
    configure: remote('configure'),
    stage: remote('stage'),
    settle: remote('settle'),
    judge: remote('judge'),
    judgeUnderEachCaution: remote('judgeUnderEachCaution'),
    explain: remote('explain'),
    spamLike: remote('spamLike'),
    status: remote('status'),
    learnCategories: remote('learnCategories'),
    suggestCategories: remote('suggestCategories'),
    save: remote('save'),
    snapshot: remote('snapshot'),
    restore: remote('restore'),
    categories: remote('categories'),
    adoptCategories: remote('adoptCategories'),
    async close() {
      // A worker that has already died has nothing left to finish.
      await remote('close')().catch(() => {});
      await worker.terminate();
    },
  };
}
