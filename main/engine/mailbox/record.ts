import type { Action, ActionCause } from '../../../shared/review.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { clock } from '../time.ts';

interface Move {
  message: Message;
  to: { id: number };
  /** What a correction replaced, for undoing it. */
  replaced?: string;
}

/** Logs an action and sets its messages' targets, which is all that the mover needs. Call it in a transaction. */
export function recordMoves(
  store: Store,
  { cause, unasked }: { cause: ActionCause; unasked: boolean },
  moves: Move[],
): Action {
  const actionId = store.activity.begin(cause, unasked, clock.now());
  for (const { message, to, replaced = null } of moves) {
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
    });
    store.messages.update(messageId, { targetId: to.id, pinned: 1 });
  }
  return { id: actionId, cause, count: moves.length };
}
