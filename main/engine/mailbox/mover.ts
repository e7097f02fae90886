import { Flag, HANDLED, KEYWORDS } from '../../../shared/flags.ts';
import { Problem } from '../../../shared/problem.ts';
import { isFollowed } from '../../store/folders.ts';
import type { JournalEntry } from '../../store/journal.ts';
import type { Message } from '../../store/messages.ts';
import type { Pass } from '../context.ts';
import { findCopies, type Found } from './find-copies.ts';
import { applyFlags } from './flags.ts';
import { junkCandidates, openFolder, refreshFolders } from './folders.ts';
import { cancelMove, finishMoves, recoverMoves, type Route } from './finish.ts';
import { claim, writeKeywords } from './keywords.ts';
import { moveBatchesOf } from './move-batches.ts';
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

/**
 * Looks at the UIDs that the server says it has filled, and tells which is which by size and date. That spares
 * reading most copies: only those that look alike are read.
 */
async function copiesAt(
  pass: Pass,
  targetId: number,
  uids: number[],
  moved: Verified[],
): Promise<Map<Message, Found>> {
  const looksOf = ({ size, receivedAt }: Found) => `${size} ${receivedAt}`;
  const byLooks = Map.groupBy(moved, looksOf);
  if (uids.length === 0 || (await openFolder(pass, targetId, 'read')).renumbered) return new Map();
  const taken = new Set(pass.store.messages.uidsIn(targetId, Math.min(...uids)));
  const rows = await pass.server.fetch(
    uids.filter((uid) => !taken.has(uid)),
    0,
  );
  const alike = rows.filter((row) => (byLooks.get(looksOf(row))?.length ?? 0) > 1).map(({ uid }) => uid);
  const doubtful = [...byLooks.values()].filter(({ length }) => length > 1).flat();
  const copies =
    alike.length > 0 ? await findCopies(pass, targetId, alike, doubtful, true) : new Map<Message, Found>();
  for (const row of rows) {
    const messages = byLooks.get(looksOf(row));
    if (messages?.length === 1) copies.set(messages[0], row);
  }
  return copies;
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
  if (!target) return;
  const moving = begin(pass, targetId, wanted, target);
  if (moving.length === 0) return;

  const [uids, { path }] = [moving.map(({ uid }) => uid), store.folders.get(targetId)];
  const uidMap = await (server.can.move ? server.move(uids, path) : server.copy(uids, path));
  store.transaction(() => moving.forEach(({ id }) => store.journal.acknowledge(id)));

  // The reply is only a hint: a move is done once the copy has been seen and the original is gone.
  const left = new Set(server.can.move ? await server.uidsFrom(Math.min(...uids), Math.max(...uids)) : uids);
  const filled = [...uidMap.values()].filter((uid) => uid >= target.uidNext);
  const copies = await copiesAt(pass, targetId, filled, moving);
  const originals = moving.filter((message) => copies.has(message) && left.has(message.uid));
  if (originals.length === 0 || !(await openFolder(pass, folderId, 'write')).renumbered)
    await finishMoves(pass, route, copies, new Map(originals.map(({ id, uid }) => [id, uid])));
  await recoverMoves(pass);
}

async function createTargets(pass: Pass, pending: Message[]): Promise<void> {
  const targets = [...new Set(pending.map(({ targetId, folderId }) => targetId ?? folderId))].map(
    pass.store.folders.get,
  );
  const absent = targets.filter(({ onServer }) => !onServer);
  const likely = junkCandidates(pass.store, pass.account.id).at(0);
  const creatable = absent.filter(({ role }) => !(likely && role === 'junk'));
  for (const { path } of creatable) await pass.server.createFolder(path);
  if (creatable.length > 0) await refreshFolders(pass);
  if (likely && creatable.length < absent.length)
    throw new Problem('junk-unknown', { path: likely.path, address: pass.account.address });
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
  /** The folders whose originals the server will not remove. Each further move out of one would leave a spare. */
  const clogged = () =>
    store.journal.of(account.id).map(({ messageId }) => store.messages.get(messageId).folderId);

  await attempt(createTargets(pass, store.messages.pending(account.id)));
  for (const group of Map.groupBy(
    store.messages.pending(account.id),
    ({ folderId, targetId }) => `${folderId} ${targetId}`,
  ).values()) {
    const route = { folderId: group[0].folderId, targetId: group[0].targetId ?? group[0].folderId };
    if (failures.length > 0 && !store.folders.get(route.targetId).onServer) continue;
    for (const batch of moveBatchesOf(group))
      if (!clogged().includes(route.folderId)) await attempt(moveBatch(pass, route, batch));
  }
  if (failures.length > 0) throw failures[0];
  const folderId = clogged().at(0);
  if (folderId)
    throw new Problem('server-refused/original-stays', { path: store.folders.get(folderId).path });
}
