import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '../../store/lock.ts';
import { privateFolder } from '../data-folder.ts';

const RETRY_MS = 25;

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
  for (;;) {
    const release = tryLock(path);
    if (release) return Promise.resolve().then(work).finally(release);
    await sleep(RETRY_MS, undefined, { signal });
  }
}
