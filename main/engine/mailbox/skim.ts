import { ignoreRefusal } from '../../imap/imap-problem.ts';
import { authenticationOf } from '../../mail/authentication.ts';
import { contentOf } from '../../store/contents.ts';
import type { Folder } from '../../store/folders.ts';
import type { Pass } from '../context.ts';
import { teach } from '../policy/teaching.ts';
import { isOwnAddress, noteOwnAddress, noteWrittenTo } from '../policy/trust.ts';
import { download, type Downloaded, type Reading } from './download.ts';
import { openFolder } from './folders.ts';

/** How many of a folder's newest messages are read. */
const DEPTH = { sent: 3000, archive: 600, category: 300 };
/** Sent mail is read for its headers alone. */
const SENT_READING: Reading = { maxBytes: 8 * 1024, extras: ['recipients'] };
/** An Inbox with fewer messages than this says too little about good mail. */
const NEAR_EMPTY = 200;

async function skim(
  pass: Pass,
  folder: Folder,
  depth: number,
  take: (mail: Downloaded) => void,
  reading: Reading = {},
): Promise<boolean> {
  if (folder.statusValidity !== 0 && folder.statusUidNext <= folder.sampledBelow) return false;
  const { uidNext } = (await openFolder(pass, folder.id, 'read').catch(ignoreRefusal)) ?? {};
  if (!uidNext) return false;
  const uids = (await pass.server.uidsFrom(folder.sampledBelow)).filter((uid) => uid < uidNext).slice(-depth);
  await download(pass, uids, {
    ...reading,
    keep: (batch) => batch.filter(({ parsed }) => !parsed.summary.unreadable).forEach(take),
  });
  pass.store.folders.update(folder.id, { sampledBelow: uidNext });
  return uids.length > 0;
}

/**
 * Reads Sent for correspondents, the categories, and the archive for good mail where the Inbox has little.
 * Gmail's archive grows with every arrival, so new mail does not wait for it.
 */
export async function skimFolders(pass: Pass, withArchive: boolean): Promise<void> {
  const { store, account } = pass;
  const task = account.address;
  const servers = store.accounts.ownServers(task);
  const authenticate = ({ parsed }: Downloaded) => authenticationOf(parsed.summary.claims, servers).result;
  const copiesOf = ({ fingerprint }: Downloaded) =>
    store.messages.twins(account.id, store.contents.find(fingerprint) ?? 0);
  const folders = store.folders.of(account.id).filter(({ onServer }) => onServer);
  const [inbox, sent, archive] = ['inbox', 'sent', 'archive'].map((role) =>
    folders.find((folder) => folder.role === role),
  );

  function takeSent(mail: Downloaded): void {
    const { fromAddress, recipients, messageId } = mail.parsed.summary;
    // Some providers file anything that bears the person's name under Sent.
    if (authenticate(mail) === 'fail') return;
    noteOwnAddress(store, task, fromAddress);
    for (const address of recipients) noteWrittenTo(store, task, address, mail.receivedAt);
    if (messageId) store.senders.addSentId(task, messageId);
  }

  function takeArchived(mail: Downloaded): void {
    const { fingerprint, parsed, receivedAt } = mail;
    // Gmail's archive also shows sent mail, and mail that is still in a folder of ours.
    // Others show Trash as well, where spam ends up.
    const accountedFor = copiesOf(mail).some(
      ({ targetId, folderId, verdict }) =>
        targetId !== null || verdict === 'spam' || store.folders.get(folderId).role === 'junk',
    );
    if (
      accountedFor ||
      isOwnAddress(store, parsed.summary.fromAddress) ||
      store.examples.find(task, fingerprint)?.label
    )
      return;
    const contentId = store.contents.ensure(contentOf(fingerprint, parsed));
    teach(
      store,
      { task, fingerprint, contentId, authentication: authenticate(mail), receivedAt },
      'good',
      'folder',
    );
  }

  const takeCategorised = (folder: Folder) => (mail: Downloaded) => {
    const filedByUs = copiesOf(mail).some(
      ({ id, folderId }) => folderId === folder.id && store.activity.mentions(id),
    );
    if (filedByUs) return;
    store.examples.addToCategory(
      folder.id,
      store.contents.ensure(contentOf(mail.fingerprint, mail.parsed)),
      authenticate(mail),
    );
  };

  if (sent) await skim(pass, sent, DEPTH.sent, takeSent, SENT_READING);
  if (withArchive && archive && inbox && !archive.category && store.messages.countIn(inbox.id) < NEAR_EMPTY) {
    await skim(pass, archive, DEPTH.archive, takeArchived);
  }
  for (const folder of folders.filter(({ category }) => category)) {
    if (!(await skim(pass, folder, DEPTH.category, takeCategorised(folder)))) continue;
    store.examples.trimCategory(folder.id, DEPTH.category);
    store.verdicts.markWaitingStale();
  }
}
