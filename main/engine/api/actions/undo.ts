import { Problem } from '../../../../shared/problem.ts';
import type { Action } from '../../../../shared/review.ts';
import type { Entry } from '../../../store/activity.ts';
import type { Store } from '../../../store/store.ts';
import { uncorrect } from './corrections.ts';

function undoEntry(store: Store, { id, messageId, fromId, toId, replaced }: Entry): void {
  const message = store.messages.get(messageId);
  store.activity.setState(id, 'undone');
  // Where another client has since put it somewhere else, it stays there.
  if (message.targetId === toId) store.messages.update(messageId, { targetId: fromId });
  if (replaced) uncorrect(store, message, replaced);
}

/** Undoes one entry of the log, an action, or the person's last action. Null when there is nothing to undo. */
export function undo(
  store: Store,
  { actionId, entryId }: { actionId?: number; entryId?: number },
): Action | null {
  return store.durably(() => {
    const entries =
      entryId === undefined
        ? store.activity.undoableInAction(actionId ?? store.activity.lastByPerson() ?? 0)
        : store.activity.undoableEntry(entryId);
    if (entries.length === 0 && entryId !== undefined) {
      throw new Problem('not-found/entry', { id: entryId });
    }
    // Whatever was done to a message afterwards rests on this, and is undone first.
    for (const { messageId, id } of entries)
      for (const entry of store.activity.undoableFrom(messageId, id)) undoEntry(store, entry);
    store.verdicts.markGroupsStale(entries.map(({ messageId }) => store.messages.get(messageId).groupKey));
    const [first] = entries;
    return entries.length > 0 ? { id: first.actionId, cause: first.cause, count: entries.length } : null;
  });
}
