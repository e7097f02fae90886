import { Flag } from '../../../shared/flags.ts';
import type { JournalEntry } from '../../store/journal.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';
import { observe, sightingOf } from '../learner/observe.ts';
import { clock } from '../time.ts';
import { findCopies } from './find-copies.ts';
import { openFolder } from './folders.ts';
import { verify } from './verify.ts';

export const MOVE_BATCH = 200;

export interface Route {
  folderId: number;
  targetId: number;
}

/** Leaves a message where it is, for good. */
export function cancelMove(store: Store, { id, folderId }: Message): void {
  store.messages.update(id, { targetId: folderId, pinned: 1 });
  store.activity.settle(id, 'cancelled');
}

/** Records the new UIDs of moved messages, after removing those originals that are still in the open folder. */
export async function finishMoves(
  pass: Pass,
  { folderId, targetId }: Route,
  newUids: Map<Message, number>,
  originals: number[],
): Promise<void> {
  const { store, server, account } = pass;
  if (newUids.size === 0) return;
  if (originals.length > 0) await server.removeOriginals(originals);
  const remaining = server.can.expungeByUid ? [] : originals;
  store.transaction(() => {
    for (const uid of remaining) store.folders.addLeftover(folderId, uid);
    for (const [{ id }, newUid] of newUids) {
      store.messages.update(id, { folderId: targetId, uid: newUid, placedAt: clock.now() });
      store.journal.end(id);
      // If the person has changed their mind in the meantime, the next move is already pending.
      if (store.messages.find(id)?.targetId === targetId) store.activity.settle(id, 'done');
    }
    const moved = [...newUids.keys()].map(({ id }) =>
      sightingOf(store.messages.find(id) as Message, 'placed'),
    );
    observe(
      store,
      account.address,
      moved.map((seen) => ({ ...seen, fromId: folderId })),
    );
    if (remaining.length > 0) store.accounts.update(account.id, { leavesOriginals: true });
  });
  pass.changed();
}

/** The UIDs under which copied messages still lie in their old folder, which is left open for writing. */
async function findOriginals(pass: Pass, folderId: number, copied: Message[]): Promise<number[]> {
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
  return [...verified, ...sameDate.map(([, place]) => place)].map(({ uid }) => uid);
}

async function recoverBatch(pass: Pass, entries: (JournalEntry & { message: Message })[]): Promise<void> {
  const { store, server } = pass;
  const messages = entries.map(({ message }) => message);
  const [{ targetId, uidValidity, uidNext }, { folderId }] = [entries[0], messages[0]];
  const copies = new Map<Message, number>();
  if (store.folders.get(targetId).onServer) {
    const sameNumbers = (await openFolder(pass, targetId, 'read')).uidValidity === uidValidity;
    const found = await findCopies(
      pass,
      targetId,
      await server.uidsFrom(sameNumbers ? uidNext : 1),
      messages,
    );
    // The same bytes under another date may be a second delivery, unless the server has said that it made a copy.
    for (const { message, acknowledged } of entries) {
      const copy = found.get(message);
      if (copy && (copy.receivedAt === message.receivedAt || (acknowledged && sameNumbers)))
        copies.set(message, copy.uid);
    }
  }
  const copied = [...copies.keys()];
  const originals =
    copied.length > 0 && store.folders.get(folderId).onServer
      ? await findOriginals(pass, folderId, copied)
      : [];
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
    ({ message, targetId, uidNext }) => `${message.folderId} ${targetId} ${uidNext}`,
  ).values()) {
    for (const batch of batchesOf(group, MOVE_BATCH)) await recoverBatch(pass, batch);
  }
}
