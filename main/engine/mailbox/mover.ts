import { Flag, HANDLED, KEYWORDS } from '../../../shared/flags.ts';
import { isFollowed } from '../../store/folders.ts';
import type { JournalEntry } from '../../store/journal.ts';
import type { Message } from '../../store/messages.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';
import { applyFlags } from './flags.ts';
import { openFolder, refreshFolders } from './folders.ts';
import { cancelMove, finishMoves, MOVE_BATCH, recoverMoves, type Route } from './finish.ts';
import { claim, writeKeywords } from './keywords.ts';
import { type Verified, verify } from './verify.ts';

type TargetState = Pick<JournalEntry, 'uidValidity' | 'uidNext'>;

/** Drops the moves that Mailsift decided on by itself and should no longer make, and gives the rest. */
async function stillWanted(pass: Pass, targetId: number, messages: Verified[]): Promise<Verified[]> {
  const { store, server } = pass;
  const toJunk = store.folders.get(targetId).role === 'junk';
  const bound = messages.filter(({ id }) => store.messages.get(id).targetId === targetId);
  const unasked = bound.filter(({ id }) => store.activity.movesUnasked(id));
  // It may have been read, found good or put back by another Mailsift since then.
  const due = unasked.filter(
    ({ id, flags }) =>
      !(flags & HANDLED) && !(toJunk && (flags & Flag.placed || store.messages.get(id).verdict !== 'spam')),
  );
  const uids = due.map(({ uid }) => uid);
  const won = server.can.move ? new Set(uids) : await claim(pass, uids);
  const spared = unasked.filter(({ id, uid }) => !won.has(uid) && store.activity.movesUnasked(id));
  store.transaction(() => spared.forEach((message) => cancelMove(store, message)));
  return bound.filter((message) => !spared.includes(message));
}

/** Journals the moves that the person has not taken back meanwhile, and gives their messages. */
function begin({ store }: Pass, targetId: number, messages: Verified[], target: TargetState): Verified[] {
  return store.durably(() => {
    const moving = messages.filter(({ id }) => store.messages.get(id).targetId === targetId);
    for (const { id, receivedAt } of moving)
      store.journal.begin({ ...target, messageId: id, targetId, receivedAt });
    return moving;
  });
}

/** Records keywords that have come since the scan, which in the next folder would seem to have been written there. */
function noteKeywords({ store }: Pass, messages: Verified[]): void {
  store.transaction(() => {
    for (const { id, flags } of messages) {
      const stored = store.messages.get(id);
      if ((stored.flags ^ flags) & KEYWORDS)
        applyFlags(store, stored, (stored.flags & ~KEYWORDS) | (flags & KEYWORDS));
    }
  });
}

/** The target's UIDVALIDITY, and a UID that its copies will not be below. */
async function targetState(pass: Pass, targetId: number): Promise<TargetState> {
  const folder = pass.store.folders.get(targetId);
  // A followed folder has just been scanned, which saves a round trip.
  if (isFollowed(folder) && folder.storedBelow > 0)
    return { uidValidity: folder.uidValidity, uidNext: folder.storedBelow };
  return openFolder(pass, targetId, 'read');
}

async function moveBatch(pass: Pass, route: Route, batch: Message[]): Promise<void> {
  const { store, server } = pass;
  const { folderId, targetId } = route;
  const target = folderId === targetId ? null : await targetState(pass, targetId);
  // Opening another folder may have shown these UIDs to be void.
  const verified = await verify(
    pass,
    folderId,
    batch.map(({ id }) => store.messages.get(id)),
  );
  noteKeywords(pass, verified);
  const wanted = target ? await stillWanted(pass, targetId, verified) : [];
  await writeKeywords(
    pass,
    verified.filter((message) => !wanted.includes(message)),
    null,
  );
  await writeKeywords(pass, wanted, targetId);
  const moving = target ? begin(pass, targetId, wanted, target) : [];
  if (moving.length === 0) return;

  const [uids, { path }] = [moving.map(({ uid }) => uid), store.folders.get(targetId)];
  const uidMap = await (server.can.move ? server.move(uids, path) : server.copy(uids, path));
  store.transaction(() => moving.forEach(({ id }) => store.journal.acknowledge(id)));
  const mapped = moving.filter(({ uid }) => uidMap.has(uid));
  const newUids = new Map(mapped.map((message) => [message, uidMap.get(message.uid) ?? 0]));
  await finishMoves(pass, route, newUids, server.can.move ? [] : mapped.map(({ uid }) => uid));
  if (mapped.length < moving.length) await recoverMoves(pass);
}

async function createTargets(pass: Pass, pending: Message[]): Promise<void> {
  const targets = [...new Set(pending.map(({ targetId, folderId }) => targetId ?? folderId))].map(
    pass.store.folders.get,
  );
  const absent = targets.filter(({ onServer }) => !onServer);
  for (const { path } of absent) await pass.server.createFolder(path);
  if (absent.length > 0) await refreshFolders(pass);
}

/**
 * Makes the server match every message's target. Nothing else moves mail, so a retry is just another call.
 * A refusal on one route does not hold up the others.
 */
export async function runMoves(pass: Pass): Promise<void> {
  const { store, server, account } = pass;
  const failures: unknown[] = [];
  const attempt = (work: Promise<void>) =>
    work.catch(async (error: unknown) => {
      if (!server.usable) throw error;
      failures.push(error);
      await recoverMoves(pass);
    });

  await attempt(createTargets(pass, store.messages.pending(account.id)));
  for (const group of Map.groupBy(
    store.messages.pending(account.id),
    ({ folderId, targetId }) => `${folderId} ${targetId}`,
  ).values()) {
    const route = { folderId: group[0].folderId, targetId: group[0].targetId ?? group[0].folderId };
    for (const batch of batchesOf(group, MOVE_BATCH)) await attempt(moveBatch(pass, route, batch));
  }
  if (failures.length > 0) throw failures[0];
}
