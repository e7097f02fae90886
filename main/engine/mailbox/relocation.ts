import { Flag, KEYWORDS_OF } from '../../../shared/flags.ts';
import { type Folder, isFollowed } from '../../store/folders.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { observe, sightingOf } from '../learner/observe.ts';
import { meaningOfFolder } from '../policy/folders.ts';
import { clock } from '../time.ts';
import { observeMarks } from './marks.ts';

/** A rescue takes a mark's keywords away. Where it proves to have been a slip, the mark stands again. */
function restoreSpamMark(store: Store, { id, task, fingerprint }: Message): void {
  const known = store.examples.find(task, fingerprint);
  if (known?.ruledBy === 'correction' && known.ruling === 'spam')
    store.messages.update(id, { wantedKeyword: KEYWORDS_OF.spam });
}

/** Records that another client has moved a message. Its choice overrides a pending move. */
export function relocate(
  store: Store,
  message: Message,
  to: Folder,
  found: { uid: number; flags: number },
): void {
  const from = store.folders.get(message.folderId);
  const asIntended = message.targetId === to.id && from.id !== to.id;
  const isRescue = !asIntended && meaningOfFolder(from) === 'spam' && meaningOfFolder(to) === 'good';
  const saysJunk = (message.wantedKeyword ?? found.flags) & KEYWORDS_OF.spam;
  if (message.uid !== null && isFollowed(from)) store.folders.addLeftover(from.id, message.uid);
  // A new UID in the same folder is no answer to what the person has asked for.
  const stillAsked = from.id === to.id && !store.activity.movesUnasked(message.id);
  if (asIntended) store.activity.settle(message.id, 'done');
  else if (!stillAsked) store.activity.abandon(message.id);
  store.messages.update(message.id, {
    folderId: to.id,
    targetId: (stillAsked && message.targetId) || to.id,
    uid: found.uid,
    flags: found.flags,
    placedAt: clock.now(),
    pinned: 1,
    stale: 1,
    // Otherwise a rescued message would go on telling other clients that it is junk.
    wantedKeyword:
      isRescue && saysJunk ? Flag.notJunk | (found.flags & (Flag.junked | Flag.placed)) : undefined,
  });
  if (message.wantedKeyword === null) observeMarks(store, message, found.flags);
  if (from.id === to.id) return;
  const step = { folderId: to.id, fromId: from.id, flags: found.flags };
  observe(store, message.task, [{ ...sightingOf(message, asIntended ? 'placed' : 'moved'), ...step }]);
  if (meaningOfFolder(to) === 'spam' && found.flags & Flag.notJunk) restoreSpamMark(store, message);
}

/**
 * A client may copy a message first and delete the original later, so the copy is already stored as a
 * message of its own when the original leaves. Joins the two, and says whether it did.
 */
export function followLateCopy(store: Store, original: Message): boolean {
  const copy = store.messages
    .twins(original.accountId, original.contentId)
    .find(
      (twin) =>
        twin.folderId !== original.folderId &&
        twin.folderId === twin.targetId &&
        twin.receivedAt === original.receivedAt &&
        twin.firstSeenAt > original.placedAt &&
        !twin.backlog &&
        !(twin.flags & Flag.deleted) &&
        !store.activity.mentions(twin.id),
    );
  if (!copy?.uid) return false;
  store.messages.remove(copy.id);
  relocate(store, original, store.folders.get(copy.folderId), { uid: copy.uid, flags: copy.flags });
  return true;
}

/** The stored message that a newly found one is, if any: each can be claimed only once. */
export function earlierSelf(
  store: Store,
  twins: Message[],
  folder: Folder,
  found: { uid: number; flags: number; receivedAt: number },
): Message | undefined {
  const deleted = found.flags & Flag.deleted;
  const likelihood = (twin: Message): number => {
    const [sameFolder, sameDate] = [twin.folderId === folder.id, twin.receivedAt === found.receivedAt];
    if (deleted && !(sameFolder && twin.flags & Flag.deleted)) return 0;
    const missing = twin.uid === null && twin.targetId !== null;
    if (missing && sameDate) return 4 + Number(sameFolder);
    if (missing && sameFolder && found.uid < folder.backlogBelow) return 2;
    // While a renumbered folder is read again, all its mail is missing, though none need have left.
    if (missing) return Number(store.folders.get(twin.folderId).storedBelow > 0);
    // A move keeps the date, while the same bytes delivered again get a new one.
    if (!sameDate) return 0;
    const mayHaveLeft = twin.flags & Flag.deleted || !isFollowed(store.folders.get(twin.folderId));
    return twin.targetId === null || (!sameFolder && mayHaveLeft) ? 3 : 0;
  };
  const best = Math.max(...twins.map(likelihood));
  return best > 0 ? twins.find((twin) => likelihood(twin) === best) : undefined;
}
