import type { ActionCause } from '../../../shared/review.ts';
import type { Account } from '../../store/accounts.ts';
import type { Folder } from '../../store/folders.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { recordMoves } from './record.ts';
import { folderFor } from './folders.ts';
import { clock, DAY } from '../time.ts';
import { isSurge } from '../policy/surge.ts';

/** Mail that has lain in the Inbox for longer stays there, whatever its verdict becomes. */
export const sortableSince = (): number => clock.now() - 7 * DAY;

/** Every lesson shifts every score a little. Mail that was let stay moves only on a rise beyond that. */
const TELLING_RISE = 0.1;

function hasOnlyDrifted({ basis, score, sparedAtScore }: Message): boolean {
  return basis === 'model' && sparedAtScore !== null && score < sparedAtScore + TELLING_RISE;
}

export interface PlannedMove {
  message: Message;
  cause: ActionCause;
  to: 'inbox' | 'junk' | Folder;
}

function moveFor(account: Account, folders: Folder[], message: Message): Omit<PlannedMove, 'message'> | null {
  const { verdict, basis, modelBasis, category, authentication, folderId } = message;
  const role = folders.find(({ id }) => id === folderId)?.role;
  if (role === 'junk') {
    const trusted = authentication === 'pass' && (basis === 'correspondent' || basis === 'allowed-sender');
    return account.autoRescue && trusted ? { cause: 'rescued', to: 'inbox' } : null;
  }
  if (role !== 'inbox') return null;
  if (basis === 'blocked-sender') return { cause: 'blocked-sender', to: 'junk' };
  if (verdict === 'spam') {
    return modelBasis === 'too-little-learnt' || hasOnlyDrifted(message)
      ? null
      : { cause: 'sorted', to: 'junk' };
  }
  const filing = folders.find(
    (folder) => folder.path === category && folder.category === 'file' && folder.onServer,
  );
  return filing ? { cause: 'filed', to: filing } : null;
}

/** What Mailsift would move by itself now, if the account lets it. */
export function plannedMoves(store: Store, account: Account): PlannedMove[] {
  if (!account.moving || !account.firstSyncDone) return [];
  const folders = store.folders.of(account.id);
  return store.verdicts.untouched(account.id, sortableSince()).flatMap((message) => {
    const move = message.heldBack ? null : moveFor(account, folders, message);
    return move ? [{ ...move, message }] : [];
  });
}

/** Records the planned moves for the mover, or holds them back when the model seems to have gone wrong. */
export function sortMail(store: Store, accountId: number): void {
  if (plannedMoves(store, store.accounts.get(accountId)).length === 0) return;
  store.transaction(() => {
    const planned = plannedMoves(store, store.accounts.get(accountId));
    for (const [cause, moves] of Map.groupBy(planned, ({ cause }) => cause)) {
      if (cause === 'sorted' && (store.views.heldBack(accountId).length > 0 || isSurge(store, accountId))) {
        for (const { message } of moves) store.messages.update(message.id, { heldBack: 1 });
        continue;
      }
      const targets = moves.map(({ message, to }) => ({
        message,
        to: typeof to === 'string' ? folderFor(store, accountId, to) : to,
      }));
      recordMoves(store, { cause, unasked: true }, targets);
    }
  });
}

/** Carries out the person's answer about mail that was held back. */
export function releaseHeldBack(store: Store, accountId: number, move: boolean): void {
  store.durably(() => {
    const messages = store.views.heldBack(accountId).map((id) => store.messages.get(id));
    store.accounts.update(accountId, { surgeAnsweredAt: clock.now() });
    if (!move) return messages.forEach(({ id }) => store.messages.update(id, { pinned: 1 }));
    const to = folderFor(store, accountId, 'junk');
    if (messages.length > 0)
      recordMoves(
        store,
        { cause: 'sorted', unasked: true },
        messages.map((message) => ({ message, to })),
      );
  });
}
