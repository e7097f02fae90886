import type { EngineRequests } from '../../../../shared/channels.ts';
import type { Action } from '../../../../shared/review.ts';
import type { Store } from '../../../store/store.ts';
import { folderFor } from '../../mailbox/folders.ts';
import { recordMoves } from '../../mailbox/record.ts';

/** Old spam goes to an ordinary folder, because a provider may purge old mail from Junk at once. */
export function acceptFound(
  store: Store,
  { view, ids }: Parameters<EngineRequests['acceptFound']>[0],
): Action {
  return store.durably(() => {
    const listed = new Set(store.views.order({ view, accountId: null })[0]);
    const spam = view === 'found-spam';
    const moves = [...new Set(ids)]
      .filter((id) => listed.has(id))
      .map((id) => store.messages.get(id))
      .map((message) => ({ message, to: folderFor(store, message.accountId, spam ? 'held' : 'inbox') }));
    return recordMoves(store, { cause: spam ? 'accepted-spam' : 'accepted-good', unasked: false }, moves);
  });
}

/** Moves messages to their suggested categories. One with no suggestion stays. */
export function fileMessages(store: Store, ids: number[]): Action {
  return store.durably(() => {
    const moves = [...new Set(ids)]
      .map((id) => store.messages.get(id))
      .flatMap((message) =>
        message.category ? [{ message, to: store.folders.ensure(message.accountId, message.category) }] : [],
      );
    return recordMoves(store, { cause: 'filed', unasked: false }, moves);
  });
}
