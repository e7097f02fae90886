import { Flag } from '../../../shared/flags.ts';
import { ignoreRefusal } from '../../imap/imap-problem.ts';
import type { Folder } from '../../store/folders.ts';
import type { Pass } from '../context.ts';
import { openFolder } from './folders.ts';

async function noteReading(pass: Pass, { id, modseq }: Folder): Promise<void> {
  const state = await openFolder(pass, id, 'read');
  if (state.count === 0 || (state.modseq !== null && state.modseq === modseq)) return;
  const flagsOf = await pass.server.flagsSince(state.renumbered ? null : modseq);
  const { store } = pass;
  store.transaction(() => {
    const [uids, stored] = store.messages.flagsIn(id);
    uids.forEach((uid, at) => {
      if (((flagsOf(uid) ?? stored[at]) ^ stored[at]) & Flag.seen)
        store.kinds.setFlags(id, uid, stored[at] ^ Flag.seen);
    });
    store.folders.update(id, { modseq: state.modseq });
  });
}

/** Keeps the share opened true of mail that is read where it was filed. That teaches nothing. */
export async function checkFiledMail(pass: Pass): Promise<void> {
  const { store, account } = pass;
  const paths = store.kinds.filingsOf(account.address).map(({ path }) => path);
  for (const folder of store.folders.of(account.id)) {
    if (
      folder.onServer &&
      folder.ordinary &&
      paths.includes(folder.path) &&
      store.messages.countIn(folder.id) > 0
    )
      await noteReading(pass, folder).catch(ignoreRefusal);
  }
}
