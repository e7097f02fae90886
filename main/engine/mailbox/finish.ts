import { Flag } from '../../../shared/flags.ts';
import { ignoreRefusal } from '../../imap/imap-problem.ts';
import { isFollowed } from '../../store/folders.ts';
import type { JournalEntry } from '../../store/journal.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';
import { observe, sightingOf } from '../learner/observe.ts';
import { clock } from '../time.ts';
import { findCopies } from './find-copies.ts';
import { openFolder } from './folders.ts';
import { MOVE_BATCH } from './move-batches.ts';
import { verify } from './verify.ts';

export interface Route {
  folderId: number;
  targetId: number;
}

/** A copy has no UID while the server does not show it. */
type Copy = Pick<Message, 'uid' | 'size' | 'receivedAt'>;

/** Leaves a message where it is, for good. */
export function cancelMove(store: Store, { id, folderId }: Message): void {
  store.messages.update(id, { targetId: folderId, pinned: 1 });
  store.activity.abandon(id);
}

/** Removes originals from the open folder, and gives the flags of those that are there all the same. */
async function removeOriginals({ server }: Pass, uids: number[]): Promise<Map<number, number>> {
  if (uids.length === 0) return new Map();
  await server.removeOriginals(uids).catch(ignoreRefusal);
  return new Map((await server.fetch(uids, 0)).map(({ uid, flags }) => [uid, flags]));
}

/**
 * Ends moves whose copies have been seen. `originals` has the UIDs, by message id, of those that still lie in the
 * open folder. A move whose original the server will not remove is not done, and stays in the journal.
 */
export async function finishMoves(
  pass: Pass,
  { folderId, targetId }: Route,
  copies: Map<Message, Copy>,
  originals: Map<number, number>,
): Promise<void> {
  const { store, server, account } = pass;
  if (copies.size === 0) return;
  const remaining = await removeOriginals(pass, [...originals.values()]);
  store.transaction(() => {
    const done: number[] = [];
    for (const [{ id }, { uid, size, receivedAt }] of copies) {
      const original = originals.get(id) ?? 0;
      const flags = remaining.get(original);
      // If the person has changed their mind in the meantime, the next move is already pending.
      const isWanted = store.messages.find(id)?.targetId === targetId;
      const isLive = flags !== undefined && !(flags & Flag.deleted);
      if (uid !== null && isWanted && (isLive || (flags !== undefined && server.can.expungeByUid))) {
        store.journal.keepUnfinished(id, store.folders.get(targetId).uidValidity, uid);
        continue;
      }
      store.journal.end(id);
      if (isLive) continue;
      if (flags !== undefined) {
        store.folders.addLeftover(folderId, original);
        store.accounts.update(account.id, { leavesOriginals: true });
      }
      store.messages.update(id, { folderId: targetId, uid, size, receivedAt, placedAt: clock.now() });
      if (isWanted) store.activity.settle(id, 'done');
      done.push(id);
    }
    // The next survey must not take these for mail that the person has moved to the Inbox.
    const from = store.folders.get(folderId);
    if (!isFollowed(from)) store.folders.update(folderId, { statusCount: from.statusCount - done.length });
    const moved = done.map((id) => sightingOf(store.messages.find(id) as Message, 'placed'));
    observe(
      store,
      account.address,
      moved.map((seen) => ({ ...seen, fromId: folderId })),
    );
  });
  pass.changed();
}

/** By message id, the UIDs under which copied messages still lie in their old folder, which is left open for writing. */
async function findOriginals(pass: Pass, folderId: number, copied: Message[]): Promise<Map<number, number>> {
  const { store, server } = pass;
  const verified = await verify(pass, folderId, copied);
  const renumbered = copied.filter(({ id }) => store.messages.find(id)?.uid === null);
  // Where the bytes have another copy, an original cannot be told from it, and a spare is better than a loss.
  const unique = renumbered.filter(
    ({ accountId, contentId }) => store.messages.twins(accountId, contentId).length === 1,
  );
  // The move may have got as far as flagging them.
  const wanted = unique.map((message) => ({ ...message, flags: message.flags | Flag.deleted }));
  const found = wanted.length > 0 ? await findCopies(pass, folderId, await server.uidsFrom(1), wanted) : [];
  const sameDate = [...found].filter(([message, { receivedAt }]) => receivedAt === message.receivedAt);
  const places = [...verified, ...sameDate.map(([{ id }, { uid }]) => ({ id, uid }))];
  return new Map(places.map(({ id, uid }) => [id, uid]));
}

async function recoverBatch(pass: Pass, entries: (JournalEntry & { message: Message })[]): Promise<void> {
  const { store, server } = pass;
  const messages = entries.map(({ message }) => message);
  const [{ targetId, uidValidity }, { folderId }] = [entries[0], messages[0]];
  const uidNext = Math.min(...entries.map((entry) => entry.uidNext));
  const copies = new Map<Message, Copy>();
  if (store.folders.get(targetId).onServer) {
    const sameNumbers = (await openFolder(pass, targetId, 'read')).uidValidity === uidValidity;
    const found = await findCopies(
      pass,
      targetId,
      await server.uidsFrom(sameNumbers ? uidNext : 1),
      messages,
      sameNumbers,
    );
    // The same bytes under another date may be a second delivery, unless the server has said that it made a copy.
    for (const { message, acknowledged } of entries) {
      const copy = found.get(message);
      if (copy && (copy.receivedAt === message.receivedAt || (acknowledged && sameNumbers)))
        copies.set(message, copy);
    }
  }
  const unseen = entries.flatMap(({ message, acknowledged }) =>
    server.can.move && acknowledged && !copies.has(message) ? message : [],
  );
  const copied = [...copies.keys(), ...unseen];
  const originals =
    copied.length > 0 && store.folders.get(folderId).onServer
      ? await findOriginals(pass, folderId, copied)
      : new Map<number, number>();
  // It has left as the server said. Taken to be still here, it would later seem to have been moved by the person.
  for (const message of unseen)
    if (!originals.delete(message.id)) copies.set(message, { ...message, uid: null });
  await finishMoves(pass, { folderId, targetId }, copies, originals);

  store.transaction(() => {
    for (const { message, acknowledged } of entries.filter(({ message }) => !copies.has(message))) {
      store.journal.end(message.id);
      // The copy was made and has moved on, so trying again would only multiply it.
      if (acknowledged) cancelMove(store, message);
    }
  });
}

/** Looks in both folders to learn how far each started move got, and finishes it without copying again. */
export async function recoverMoves(pass: Pass): Promise<void> {
  const { store, account } = pass;
  const entries = store.journal.of(account.id).map((entry) => ({
    ...entry,
    message: { ...store.messages.get(entry.messageId), receivedAt: entry.receivedAt },
  }));
  for (const group of Map.groupBy(
    entries,
    ({ message, targetId, uidValidity }) => `${message.folderId} ${targetId} ${uidValidity}`,
  ).values()) {
    for (const batch of batchesOf(group, MOVE_BATCH)) await recoverBatch(pass, batch);
  }
}
