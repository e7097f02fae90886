import { Flag } from '../../../shared/flags.ts';
import type { OpenFolder } from '../../imap/mail-server.ts';
import type { Folder } from '../../store/folders.ts';
import type { Pass } from '../context.ts';
import { applyFlags } from './flags.ts';
import { openFolder } from './folders.ts';

export interface Scan {
  folder: Folder;
  state: OpenFolder;
  /** UIDs not stored yet, ascending: those that came after the first look, and those from before it. */
  arrivals: number[];
  backlog: number[];
  /** UIDs given out since the last scan whose messages have already left again. */
  passedThrough: number;
}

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

  store.transaction(() => {
    for (const message of store.messages.at(folder.id, changed))
      applyFlags(store, message, flagsOf(message.uid ?? 0) ?? message.flags);
    // An original that the person has undeleted is mail again; the next scan finds it by the count.
    for (const uid of restored) store.folders.removeLeftover(folder.id, uid);
    store.folders.update(folder.id, { modseq });
  });
  pass.changed();
}

/** Compares a followed folder with what is stored: records flags and departures, and says what to fetch. */
export async function scanFolder(pass: Pass, folderId: number): Promise<Scan> {
  const { store, server } = pass;
  const state = await openFolder(pass, folderId, 'read');
  const folder = store.folders.get(folderId);
  const uidsFrom = async (first: number) =>
    first < state.uidNext ? (await server.uidsFrom(first)).filter((uid) => uid < state.uidNext) : [];
  const leftovers = store.folders.leftovers(folderId);
  const unknownAmong = (uids: number[], first: number) => {
    const known = new Set(store.messages.uidsIn(folderId, first).concat(leftovers));
    return uids.filter((uid) => !known.has(uid));
  };

  const first = Math.max(1, folder.storedBelow);
  const recent = await uidsFrom(first);
  let unknown = unknownAmong(recent, first);
  let present = (uid: number) => uid > 0;
  // Only when the count does not add up has anything left, and only then is the whole list needed.
  if (store.messages.countIn(folderId) + leftovers.length + unknown.length !== state.count) {
    const all = first === 1 ? recent : await uidsFrom(1);
    const onServer = new Set(all);
    present = (uid) => onServer.has(uid);
    unknown = unknownAmong(all, 1);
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
    passedThrough: folder.storedBelow > 0 ? state.uidNext - first - recent.length : 0,
  };
}
