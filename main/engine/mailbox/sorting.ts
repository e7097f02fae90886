import type { Action, ActionCause } from '../../../shared/review.ts';
import type { Account } from '../../store/accounts.ts';
import type { Folder } from '../../store/folders.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { causeToJunk, SORTABLE_FOR } from '../policy/sorting.ts';
import { isSurge } from '../policy/surge.ts';
import { clock, DAY } from '../time.ts';
import { plannedRescues, plannedUnsureMoves } from './away.ts';
import { plannedFilings } from './filing.ts';
import { folderFor, type MadeRole } from './folders.ts';
import { recordMoves } from './record.ts';

/** A sender who was reported this long ago is no longer one whose mail has always been good. */
const SETTLED_AFTER = 7 * DAY;

export const sortableSince = (): number => clock.now() - SORTABLE_FOR;

export interface PlannedMove {
  message: Message;
  cause: ActionCause;
  to: MadeRole | Folder;
}

function modelSeemsBroken(store: Store, accountId: number): boolean {
  const { address, surgeAnsweredAt } = store.accounts.get(accountId);
  const now = clock.now();
  const since = Math.max(now - DAY, surgeAnsweredAt <= now ? surgeAnsweredAt : 0);
  return isSurge(store.verdicts.recentArrivals(folderFor(store, accountId, 'inbox').id, since), {
    spamShare: () => store.verdicts.spamShareBefore(accountId, since),
    alwaysGood: (senders) => store.verdicts.alwaysGoodAmong(address, senders, since, now - SETTLED_AFTER),
  });
}

function plannedJunkings(store: Store, { id, moving }: Account, since: number): PlannedMove[] {
  const inbox = store.folders.withRole(id, 'inbox');
  return (moving && inbox ? store.messages.untouched(inbox.id, 'spam', since) : []).flatMap((message) => {
    const cause = message.heldBack ? null : causeToJunk(message);
    return cause ? [{ message, cause, to: 'junk' }] : [];
  });
}

/** What Mailsift would move by itself now. Filing comes first, and does not wait for the switch for spam. */
export function plannedMoves(store: Store, account: Account): PlannedMove[] {
  if (!account.firstSyncDone) return [];
  const since = sortableSince();
  const filings = plannedFilings(store, account, since);
  const others = [plannedJunkings, plannedRescues, plannedUnsureMoves].flatMap((plan) =>
    plan(store, account, since),
  );
  return [
    ...[...filings.values()].filter((filing) => filing !== 'stay'),
    ...others.filter(({ message }) => !filings.has(message.id)),
  ];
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
