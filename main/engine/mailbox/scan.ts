import { Flag, KEYWORDS } from '../../../shared/flags.ts';
import type { OpenFolder } from '../../imap/mail-server.ts';
import type { Folder } from '../../store/folders.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';
import { applyFlags } from './flags.ts';
import { openFolder } from './folders.ts';

export interface Scan {
  folder: Folder;
  state: OpenFolder;
  /** UIDs not stored yet, ascending: those that came after the first look, and those from before it. */
  arrivals: number[];
  backlog: number[];
  /** UIDs given out since the last scan whose messages have left again unseen. */
  passedThrough: number;
  /** The last UID given out is one of those. */
  endsInGap: boolean;
}

const CONFIRM_BATCH = 2000;

async function syncFlags(
  pass: Pass,
  folder: Folder,
  { modseq, count }: OpenFolder,
  present: (uid: number) => boolean,
): Promise<void> {
  const { store, server } = pass;
  if (modseq !== null && modseq === folder.modseq) return;
  const [uids, stored] = store.messages.flagsIn(folder.id);
  const leftovers = store.folders.leftovers(folder.id);
  const anyKnown = count > 0 && uids.length + leftovers.length > 0;
  const flagsOf = anyKnown ? await server.flagsSince(modseq && folder.modseq) : () => undefined;
  const changed = uids.filter(
    (uid, index) => (flagsOf(uid) ?? stored[index]) !== stored[index] && present(uid),
  );
  const restored = leftovers.filter((uid) => !((flagsOf(uid) ?? Flag.deleted) & Flag.deleted));
  if (changed.length + restored.length === 0 && modseq === folder.modseq) return;

  // Keywords teach, and some servers answer a search that they do not understand with every message.
  const flags = new Map(changed.map((uid) => [uid, flagsOf(uid) ?? 0]));
  const doubtful = modseq
    ? []
    : uids.filter((uid, index) => (flags.get(uid) ?? 0) & ~stored[index] & KEYWORDS);
  for (const uid of doubtful) flags.delete(uid);
  for (const batch of batchesOf(doubtful, CONFIRM_BATCH))
    for (const row of await server.fetch(batch, 0)) flags.set(row.uid, row.flags);

  store.transaction(() => {
    for (const message of store.messages.at(folder.id, changed))
      applyFlags(store, message, flags.get(message.uid ?? 0) ?? message.flags);
    // An original that the person has undeleted is mail again; the next scan finds it by the count.
    for (const uid of restored) store.folders.removeLeftover(folder.id, uid);
    store.folders.update(folder.id, { modseq });
  });
  pass.changed();
}

/** A guess from the highest UID falls when that message leaves, and the gap would later seem to be unseen mail. */
function leastUidNext({ store }: Pass, { id, storedBelow }: Folder, { uidNext }: OpenFolder): number {
  return store.messages
    .uidsIn(id, uidNext)
    .reduce((least, uid) => Math.max(least, uid + 1), Math.max(uidNext, storedBelow));
}

/** Compares a followed folder with what is stored: records flags and departures, and says what to fetch. */
export async function scanFolder(pass: Pass, folderId: number): Promise<Scan> {
  const { store, server } = pass;
  const opened = await openFolder(pass, folderId, 'read');
  const folder = store.folders.get(folderId);
  const state = opened.guessesUidNext ? { ...opened, uidNext: leastUidNext(pass, folder, opened) } : opened;
  const uidsFrom = async (first: number) =>
    first < state.uidNext ? (await server.uidsFrom(first)).filter((uid) => uid < state.uidNext) : [];
  const leftovers = [...store.folders.leftovers(folderId), ...store.journal.copiesIn(folderId)];
  const knownFrom = (first: number) =>
    new Set(store.messages.uidsIn(folderId, first).concat(leftovers.filter((uid) => uid >= first)));

  const first = Math.max(1, folder.storedBelow);
  const [givenOut, known] = [state.uidNext - first, knownFrom(first)];
  const grownBy = state.count - store.messages.countIn(folderId) - leftovers.length;
  // Where the folder has grown by one message for each new UID, a search could say nothing more.
  const recent =
    grownBy === givenOut - known.size
      ? Array.from({ length: givenOut }, (_, index) => first + index)
      : await uidsFrom(first);
  let unknown = recent.filter((uid) => !known.has(uid));
  const passedThrough = folder.storedBelow > 0 ? givenOut - known.size - unknown.length : 0;
  const endsInGap =
    passedThrough > 0 && !known.has(state.uidNext - 1) && unknown.at(-1) !== state.uidNext - 1;
  let present = (uid: number) => uid > 0;
  // Only when the count does not add up has anything left, and only then is the whole list needed.
  if (grownBy !== unknown.length) {
    const [all, allKnown] = first === 1 ? [recent, known] : [await uidsFrom(1), knownFrom(1)];
    const onServer = new Set(all);
    present = (uid) => onServer.has(uid);
    unknown = all.filter((uid) => !allKnown.has(uid));
    const departed = store.messages.uidsIn(folderId).filter((uid) => !present(uid));
    store.transaction(() => {
      store.messages.unlinkAt(folderId, departed);
      for (const uid of leftovers) if (!present(uid)) store.folders.removeLeftover(folderId, uid);
    });
  }
  await syncFlags(pass, folder, state, present);

  return {
    folder,
    state,
    arrivals: unknown.filter((uid) => uid >= folder.backlogBelow),
    backlog: unknown.filter((uid) => uid < folder.backlogBelow),
    passedThrough,
    endsInGap,
  };
}
