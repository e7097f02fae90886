import { ignoreRefusal } from '../../imap/imap-problem.ts';
import { contentOf } from '../../store/contents.ts';
import { type Message, UNFETCHED } from '../../store/messages.ts';
import type { Pass } from '../context.ts';
import { derive } from '../learner/meanings.ts';
import { download, type Downloaded } from './download.ts';
import { openFolder } from './folders.ts';
import { describe, DESCRIBED } from './intake.ts';

function fillIn(pass: Pass, standIn: Message, mail: Downloaded): void {
  const [{ store }, { task }] = [pass, standIn];
  const { fingerprint, parsed, size, flags, receivedAt } = mail;
  const contentId = store.contents.ensure(contentOf(fingerprint, parsed));
  const described = describe(pass, mail, store.accounts.ownServers(task));
  store.messages.update(standIn.id, { ...described, contentId, size, flags, receivedAt, stale: 1 });
  store.observations.rename(task, standIn.fingerprint, fingerprint, contentId);
  derive(store, task, [standIn.fingerprint, fingerprint]);
}

/** Asks again for the messages that the server would not give. */
export async function fetchAgain(pass: Pass): Promise<void> {
  const { store, account } = pass;
  for (const [folderId, standIns] of Map.groupBy(
    store.messages.unfetched(account.id),
    ({ folderId }) => folderId,
  )) {
    if ((await openFolder(pass, folderId, 'read')).renumbered) continue;
    const byUid = new Map(standIns.map((standIn) => [standIn.uid, standIn]));
    const keep = (batch: Downloaded[]) => {
      for (const mail of batch.filter(({ fingerprint }) => !fingerprint.startsWith(UNFETCHED)))
        fillIn(pass, byUid.get(mail.uid) as Message, mail);
    };
    await download(pass, [...byUid.keys()], { keep, extras: DESCRIBED, deepest: () => 'text' }).catch(
      ignoreRefusal,
    );
  }
}
