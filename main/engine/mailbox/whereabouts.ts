import { ignoreRefusal } from '../../imap/imap-problem.ts';
import { type Folder, isFollowed } from '../../store/folders.ts';
import type { Whereabouts } from '../../store/whereabouts.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';
import { clock } from '../time.ts';
import { openFolder } from './folders.ts';

/** How many of a folder's newest messages are searched, beyond the number that is looked for. */
const SEARCH_DEPTH = 2000;
const BATCH = 2000;

const statusOf = (folder: Folder) => `${folder.statusValidity} ${folder.statusUidNext} ${folder.statusCount}`;

/** Lets go of the places in a folder that no longer hold their messages. */
async function noteVanished(pass: Pass, folder: Folder): Promise<void> {
  const { store, server } = pass;
  const known = [...store.messages.uidsIn(folder.id), ...store.whereabouts.uidsIn(folder.id)];
  if (known.length === 0) return;
  await openFolder(pass, folder.id, 'read');
  const present = new Set(await server.uidsFrom(known.reduce((least, uid) => Math.min(least, uid))));
  const vanished = known.filter((uid) => !present.has(uid));
  store.transaction(() => {
    store.messages.unlinkAt(folder.id, vanished);
    store.whereabouts.unlinkAt(folder.id, vanished);
  });
}

/** Size and date are enough here, since a mix-up only keeps an example for longer. */
async function search(pass: Pass, folder: Folder, wanted: Map<string, Whereabouts[]>): Promise<void> {
  const { store, server } = pass;
  const { uidNext } = await openFolder(pass, folder.id, 'read');
  const uids = await server.uidsFrom(Math.max(1, uidNext - SEARCH_DEPTH - wanted.size));
  for (const batch of batchesOf(uids, BATCH)) {
    const rows = await server.fetch(batch, 0);
    store.transaction(() => {
      for (const { uid, size, receivedAt } of rows) {
        const found = wanted.get(`${size} ${receivedAt}`)?.pop();
        if (found) store.whereabouts.update(found.id, { folderId: folder.id, uid, lostAt: null });
      }
    });
  }
}

/** The folders that are not followed, and have changed since they were last checked. */
function changedFolders({ store, account }: Pass): Folder[] {
  return store.folders
    .of(account.id)
    .filter((folder) => folder.onServer && !isFollowed(folder) && folder.checkedStatus !== statusOf(folder));
}

/** Notices mail that has left the folders that are not followed. */
export async function checkOtherFolders(pass: Pass): Promise<void> {
  for (const folder of changedFolders(pass)) await noteVanished(pass, folder).catch(ignoreRefusal);
}

/** Looks for good examples that have left their place. What is in no folder for keeping mail was deleted. */
export async function traceGoodMail(pass: Pass): Promise<void> {
  const { store, account } = pass;
  const changed = changedFolders(pass);
  const unplaced = () => store.whereabouts.unplaced(account.id);
  const isNew = unplaced().some(({ lostAt }) => lostAt === null);
  // Gmail's archive has held the message all along, so it is searched though it has not changed.
  const archive = store.folders.withRole(account.id, 'archive');
  const folders = changed.filter(({ ordinary, id }) => ordinary && id !== archive?.id);
  if (archive?.onServer && (isNew || (archive.ordinary && changed.some(({ id }) => id === archive.id))))
    folders.push(archive);
  for (const folder of folders) {
    const wanted = Map.groupBy(unplaced(), ({ size, receivedAt }) => `${size} ${receivedAt}`);
    if (wanted.size > 0) await search(pass, folder, wanted).catch(ignoreRefusal);
  }
  store.transaction(() => {
    for (const { id, lostAt } of unplaced())
      if (lostAt === null) store.whereabouts.update(id, { lostAt: clock.now() });
    for (const folder of changed) store.folders.update(folder.id, { checkedStatus: statusOf(folder) });
  });
}
