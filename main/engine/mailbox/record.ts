import type { Action, ActionCause } from '../../../shared/review.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { clock } from '../time.ts';

interface Move {
  message: Message;
  to: { id: number };
  /** For undoing a mark: what it replaced, and the observation that it made. */
  replaced?: string;
  observationId?: number;
}

/** The subject where there is one message, be it on its server or not. */
export function subjectOf(store: Store, ids: number[]): string | null {
  const only = ids.length === 1 ? store.messages.find(ids[0]) : undefined;
  return only ? store.contents.openingOf(only.contentId).subject : null;
}

/** Names what an action did, by where its messages are now bound. */
export function actionOf(store: Store, id: number, cause: ActionCause, ids: number[]): Action {
  const rows = store.views.rows(ids);
  const folders = new Set(rows.map(({ folder }) => folder));
  const subject = subjectOf(store, ids);
  const folder = folders.size === 1 ? rows[0].folder : null;
  const waiting = rows.some((row) => row.folder !== row.serverFolder);
  return { id, cause, count: ids.length, ids, subject, folder, waiting };
}

/** Names an action that changed a choice, and moved nothing itself. */
export function actionOn(id: number, cause: ActionCause, count: number): Action {
  return { id, cause, count, ids: [], subject: null, folder: null, waiting: false };
}

/** Logs an action and sets its messages' targets, which is all that the mover needs. Call it in a transaction. */
export function recordMoves(
  store: Store,
  { cause, unasked }: { cause: ActionCause; unasked: boolean },
  moves: Move[],
): Action {
  const actionId = store.activity.begin(cause, unasked, clock.now());
  for (const { message, to, replaced = null, observationId = null } of moves) {
    const { id: messageId, folderId, targetId, verdict: verdictBefore } = message;
    const arrived = to.id === folderId;
    if (arrived) store.activity.settle(messageId, 'cancelled');
    const state = arrived ? 'done' : 'pending';
    store.activity.add({
      actionId,
      messageId,
      fromId: targetId ?? folderId,
      toId: to.id,
      state,
      verdictBefore,
      replaced,
      observationId,
    });
    store.messages.update(messageId, { targetId: to.id, pinned: 1 });
  }
  return actionOf(
    store,
    actionId,
    cause,
    moves.map(({ message }) => message.id),
  );
}
