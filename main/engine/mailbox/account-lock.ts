import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '../../store/lock.ts';
import { privateFolder } from '../data-folder.ts';

const RETRY_MS = 25;
const LONG_TURN_MS = 2000;

/**
 * Runs work while no other process on this data folder syncs or moves the account's mail. The lock is the
 * account's own, so that a server that hangs holds up no other.
 */
export async function withAccountLock<Result>(
  home: string | null,
  accountId: number,
  signal: AbortSignal | undefined,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  if (!home) return work();
  const path = join(privateFolder(join(home, 'locks')), `account-${accountId}`);
  let release;
  while (!(release = tryLock(path))) await sleep(RETRY_MS, undefined, { signal });
  const takenAt = Date.now();
  try {
    return await work();
  } finally {
    release();
    // A first sync takes the lock again at once, and would keep a correction in another process waiting.
    if (Date.now() - takenAt > LONG_TURN_MS) await sleep(2 * RETRY_MS);
  }
}
