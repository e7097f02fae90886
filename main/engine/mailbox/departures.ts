import { ignoreRefusal } from '../../imap/imap-problem.ts';
import { type Folder, isFollowed } from '../../store/folders.ts';
import type { Message } from '../../store/messages.ts';
import type { Pass } from '../context.ts';
import { clock } from '../time.ts';
import { findCopies } from './find-copies.ts';
import { openFolder } from './folders.ts';
import { followLateCopy, relocate } from './relocation.ts';

/** How many of a folder's newest messages are searched for mail that left Junk. */
const SEARCH_DEPTH = 2000;

/** Looks for mail that left Junk among what has since come to an ordinary folder. */
async function searchForRescued(pass: Pass, folder: Folder, wanted: Message[]): Promise<void> {
  const { store, server } = pass;
  const { uidNext, uidValidity } = await openFolder(pass, folder.id, 'read');
  const uids = (await server.uidsFrom(folder.searchedBelow)).slice(-SEARCH_DEPTH);
  const found = await findCopies(pass, folder.id, uids, wanted);
  store.transaction(() => {
    for (const [message, place] of found) {
      const isRenamed = store.folders.get(message.folderId).formerValidity === uidValidity;
      if (isRenamed) store.activity.followRename(message.id, message.folderId, folder.id);
      relocate(store, message, folder, place);
    }
    store.folders.update(folder.id, { searchedBelow: uidNext });
  });
}

/** Finds the new UIDs of mail that Mailsift put in a folder which it does not follow. */
async function relink(pass: Pass, folder: Folder, wanted: Message[]): Promise<void> {
  const { store, server } = pass;
  await openFolder(pass, folder.id, 'read');
  const found = await findCopies(pass, folder.id, await server.uidsFrom(1), wanted);
  store.transaction(() => found.forEach(({ uid }, { id }) => store.messages.update(id, { uid })));
}

/** Decides what became of each message that has left its place. Only being found again is an observation. */
export async function settleDepartures(pass: Pass): Promise<void> {
  const { store, account } = pass;
  const missing = () => store.messages.missing(account.id);
  if (missing().length === 0) return;
  store.transaction(() => missing().forEach((message) => followLateCopy(store, message)));

  const folders = store.folders.of(account.id).filter(({ onServer }) => onServer);
  // Mail that leaves these has been decided, if it can be found.
  const doubted = folders.filter(({ role }) => role === 'junk' || role === 'unsure');
  for (const folder of folders.filter((folder) => !isFollowed(folder))) {
    const mayHaveGained = folder.statusUidNext > folder.searchedBelow || folder.statusValidity === 0;
    const leavers =
      folder.ordinary && mayHaveGained ? doubted.flatMap(({ id }) => store.messages.missingFrom(id)) : [];
    if (leavers.length > 0) await searchForRescued(pass, folder, leavers).catch(ignoreRefusal);
    const fromHere = store.messages.missingFrom(folder.id);
    if (fromHere.length > 0) await relink(pass, folder, fromHere).catch(ignoreRefusal);
  }

  store.transaction(() => {
    for (const { id, task, fingerprint, size, receivedAt } of missing()) {
      if (store.examples.find(task, fingerprint)?.label === 'good')
        store.whereabouts.put({
          accountId: account.id,
          fingerprint,
          size,
          receivedAt,
          folderId: null,
          uid: null,
        });
      store.activity.abandon(id);
      store.journal.end(id);
      store.messages.update(id, {
        targetId: null,
        wantedKeyword: null,
        readAt: null,
        stale: 0,
        placedAt: clock.now(),
      });
    }
  });
  pass.changed();
}
