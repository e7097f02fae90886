import { setTimeout as sleep } from 'node:timers/promises';
import type { TaskStatus } from '../../../shared/model.ts';
import type { Store } from '../../store/store.ts';
import type { Log } from '../log.ts';
import type { ModelKeeper } from './model-keeper.ts';

const PATIENCE_MS = 15;
/** Starting the learner would slow the drawing of the first list, which does not need it. */
const HEAD_START_MS = 400;

interface Parts {
  store: Store;
  model: ModelKeeper;
  changed: () => void;
  log: Log;
}

/** The model's figures for each account. While the learner is busy the last ones serve, and a change is announced. */
export function modelStatusReader({ store, model, changed, log }: Parts): () => Promise<TaskStatus[]> {
  let statuses: TaskStatus[] = [];
  let asking: Promise<void> | null = null;
  let servedOld = false;

  async function ask(): Promise<void> {
    servedOld = false;
    if (!model.started) await sleep(HEAD_START_MS, undefined, { ref: false });
    const fresh = await model.statuses();
    const differs = JSON.stringify(fresh) !== JSON.stringify(statuses);
    statuses = fresh;
    if (servedOld && differs) changed();
  }

  return async () => {
    if (store.accounts.all().length === 0) return [];
    asking ??= ask()
      .catch((error: unknown) => log('model status failed', {}, error))
      .finally(() => (asking = null));
    if (model.started) await Promise.race([asking, sleep(PATIENCE_MS)]);
    servedOld = true;
    return statuses;
  };
}
