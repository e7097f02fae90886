import type { Action } from '../../../shared/review.ts';
import type { Account } from '../../store/accounts.ts';
import type { Folder } from '../../store/folders.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { type Move, moveFor, SORTABLE_FOR } from '../policy/sorting.ts';
import { isSurge } from '../policy/surge.ts';
import { clock, DAY } from '../time.ts';
import { plannedFilings } from './filing.ts';
import { folderFor } from './folders.ts';
import { recordMoves } from './record.ts';

/** A sender who was reported this long ago is no longer one whose mail has always been good. */
const SETTLED_AFTER = 7 * DAY;

export const sortableSince = (): number => clock.now() - SORTABLE_FOR;

export type PlannedMove = Move<Folder> & { message: Message };

function modelSeemsBroken(store: Store, accountId: number): boolean {
  const { address, surgeAnsweredAt } = store.accounts.get(accountId);
  const now = clock.now();
  const since = Math.max(now - DAY, surgeAnsweredAt <= now ? surgeAnsweredAt : 0);
  return isSurge(store.verdicts.recentArrivals(folderFor(store, accountId, 'inbox').id, since), {
    spamShare: () => store.verdicts.spamShareBefore(accountId, since),
    alwaysGood: (senders) => store.verdicts.alwaysGoodAmong(address, senders, since, now - SETTLED_AFTER),
  });
}

/** What Mailsift would move by itself now. Filing comes first, and does not wait for the switch for spam. */
export function plannedMoves(store: Store, account: Account): PlannedMove[] {
  if (!account.firstSyncDone) return [];
  const filings = plannedFilings(store, account, sortableSince());
  const filed = [...filings.values()].filter((filing) => filing !== 'stay');
  if (!account.moving) return filed;
  const folders = store.folders.of(account.id);
  const sorted = store.verdicts.untouched(account.id, sortableSince()).flatMap((message) => {
    const move = message.heldBack || filings.has(message.id) ? null : moveFor(account, folders, message);
    return move ? [{ ...move, message }] : [];
  });
  return [...filed, ...sorted];
}

/** Records the planned moves for the mover, or holds them back when the model seems to have gone wrong. */
export function sortMail(store: Store, accountId: number): void {
  if (plannedMoves(store, store.accounts.get(accountId)).length === 0) return;
  store.transaction(() => {
    const planned = plannedMoves(store, store.accounts.get(accountId));
    for (const [cause, moves] of Map.groupBy(planned, ({ cause }) => cause)) {
      if (
        cause === 'sorted' &&
        (store.views.heldBack(accountId).length > 0 || modelSeemsBroken(store, accountId))
      ) {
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

/** Carries out the person's answer about mail that was held back. Null where nothing moves. */
export function releaseHeldBack(store: Store, accountId: number, move: boolean): Action | null {
  return store.durably(() => {
    const messages = store.views.heldBack(accountId).map((id) => store.messages.get(id));
    store.accounts.update(accountId, { surgeAnsweredAt: clock.now() });
    for (const { id } of messages) store.messages.update(id, { pinned: 1 });
    if (!move || messages.length === 0) return null;
    const to = folderFor(store, accountId, 'junk');
    return recordMoves(
      store,
      { cause: 'sorted', unasked: false },
      messages.map((message) => ({ message, to })),
    );
  });
}
