import { HANDLED, KEYWORDS } from '../../../shared/flags.ts';
import { isFollowed } from '../../store/folders.ts';
import type { JournalEntry } from '../../store/journal.ts';
import type { Message } from '../../store/messages.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';
import { openFolder, refreshFolders } from './folders.ts';
import { cancelMove, finishMoves, MOVE_BATCH, recoverMoves, type Route } from './finish.ts';
import { type Verified, verify } from './verify.ts';

type TargetState = Pick<JournalEntry, 'uidValidity' | 'uidNext'>;

/** Writes a correction's keyword before the move, so that the copy carries it. */
async function writeKeywords({ store, server }: Pass, messages: Verified[]): Promise<void> {
  for (const [keyword, group] of Map.groupBy(messages, ({ wantedKeyword }) => wantedKeyword)) {
    if (keyword === null) continue;
    const written = await server.setKeyword(
      group.map(({ uid }) => uid),
      keyword,
    );
    store.transaction(() => {
      for (const { id } of group) {
        const now = store.messages.get(id);
        const flags = written ? (now.flags & ~KEYWORDS) | keyword : now.flags;
        store.messages.update(id, {
          flags,
          wantedKeyword: now.wantedKeyword === keyword ? null : now.wantedKeyword,
        });
      }
    });
  }
}

/** Journals the moves that are still wanted, and gives their messages. */
function begin({ store }: Pass, targetId: number, messages: Verified[], target: TargetState): Verified[] {
  const toJunk = store.folders.get(targetId).role === 'junk';
  return store.durably(() =>
    messages.filter((message) => {
      const now = store.messages.get(message.id);
      if (now.targetId !== targetId) return false;
      // It may have been read, or found good, since Mailsift decided to move it.
      const spared = message.flags & HANDLED || (toJunk && now.verdict !== 'spam');
      if (spared && store.activity.movesUnasked(message.id)) {
        cancelMove(store, message);
        return false;
      }
      store.journal.begin({ ...target, messageId: message.id, targetId, receivedAt: message.receivedAt });
      return true;
    }),
  );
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
  await writeKeywords(pass, verified);
  const moving = target ? begin(pass, targetId, verified, target) : [];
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
