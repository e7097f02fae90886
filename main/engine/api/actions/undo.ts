import { Problem } from '../../../../shared/problem.ts';
import type { Action, Undone } from '../../../../shared/review.ts';
import type { Entry } from '../../../store/activity.ts';
import type { Message } from '../../../store/messages.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';
import { derive } from '../../learner/meanings.ts';
import { refreshVerdicts } from '../../learner/verdicts.ts';
import { takeBackFlood } from '../../mailbox/floods.ts';
import { actionOf } from '../../mailbox/record.ts';
import { returnMail } from '../../mailbox/returning.ts';
import { unmark } from './corrections.ts';
import { takeBackKinds } from './kinds.ts';
import { undoLessonAction } from './lessons.ts';
import { undoRuleAction } from './sender-rules.ts';
import { takeBackChoices } from './subscriptions.ts';

interface Target {
  actionId?: number;
  entryId?: number;
}

/** An undo as it was recorded, with the folder that each of its messages should be back in. */
interface Recorded {
  action: Action;
  places: Map<number, number>;
}

function undoEntry(store: Store, entry: Entry): void {
  const message = store.messages.find(entry.messageId) as Message;
  store.activity.setState(entry.id, 'undone');
  // Where another client has since put it somewhere else, it stays there.
  if (message.targetId === entry.toId) store.messages.update(message.id, { targetId: entry.fromId });
  if (entry.replaced) unmark(store, message, entry);
}

function undoEntries(store: Store, entries: Entry[]): Recorded {
  const messages = entries.map(({ messageId }) => store.messages.find(messageId) as Message);
  const ids = messages.map(({ id }) => id);
  // Whatever was done to a message afterwards rests on this, and is undone first.
  const undoing = entries.map(({ messageId, id }) => store.activity.undoableFrom(messageId, id));
  // Only a mark has had a bearing on the mail that is like it.
  const marked = messages.filter((_, at) => undoing[at].some(({ replaced }) => replaced));
  store.verdicts.markGroupsStale(marked.map(({ groupKey }) => groupKey));
  for (const entry of undoing.flat()) undoEntry(store, entry);
  for (const [task, own] of Map.groupBy(messages, ({ task }) => task))
    derive(
      store,
      task,
      own.map(({ fingerprint }) => fingerprint),
    );
  refreshVerdicts(
    store,
    messages.filter(({ targetId }) => targetId !== null).map(({ id }) => id),
  );
  for (const takeBack of [takeBackChoices, takeBackKinds, takeBackFlood])
    takeBack(store, entries[0].actionId);
  const moved = entries.filter(({ fromId, toId }) => fromId !== toId);
  return {
    action: actionOf(store, entries[0].actionId, entries[0].cause, ids),
    places: new Map(moved.map(({ messageId, fromId }) => [messageId, fromId])),
  };
}

function record(
  store: Store,
  { actionId = store.activity.lastByPerson() ?? 0, entryId }: Target,
): Recorded | null {
  const entries =
    entryId === undefined ? store.activity.standingInAction(actionId) : store.activity.undoableEntry(entryId);
  if (entries.length > 0) return undoEntries(store, entries);
  if (entryId !== undefined) throw new Problem('not-found/entry', { id: entryId });
  const action =
    undoLessonAction(store, actionId) ?? undoRuleAction(store, actionId) ?? takeBackKinds(store, actionId);
  return action && { action, places: new Map() };
}

/**
 * Undoes one entry of the log, an action, or the person's last action, and says what came of it once
 * `reachServers` has had its try. Null when there is nothing to undo.
 */
export async function undo(
  context: Context,
  target: Target,
  reachServers: () => Promise<void>,
): Promise<Undone | null> {
  const { store } = context;
  const recorded = store.durably(() => record(store, target));
  if (!recorded) return null;
  context.changed();
  const returned = await returnMail(context);
  await reachServers();

  const { action, places } = recorded;
  const now = (id: number) => store.messages.find(id);
  const isBack = (id: number) => !places.has(id) || now(id)?.targetId === places.get(id);
  const back = action.ids.filter(isBack);
  const stillReturning = returned.filter((id) => store.folders.get(now(id)?.targetId ?? 0)?.role === 'inbox');
  return {
    ...action,
    folder: actionOf(store, action.id, action.cause, back).folder,
    stayed: action.ids.length - back.length,
    returned: stillReturning.length,
    waiting: [...back, ...stillReturning].some(
      (id) => now(id)?.targetId && now(id)?.targetId !== now(id)?.folderId,
    ),
  };
}
