import { Flag } from '../../../shared/flags.ts';
import { ignoreRefusal } from '../../imap/imap-problem.ts';
import { authenticationOf } from '../../mail/authentication.ts';
import { contentOf } from '../../store/contents.ts';
import type { Folder } from '../../store/folders.ts';
import type { Pass } from '../context.ts';
import { observe, type Sighting } from '../learner/observe.ts';
import { deriveSenders, isOwnAddress } from '../learner/senders.ts';
import { download, type Downloaded, type Reading } from './download.ts';
import { openFolder } from './folders.ts';

/** How many of a folder's newest messages are read. */
const DEPTH = { sent: 3000, archive: 600, category: 300 };
/** Sent mail is read for its headers alone. */
const SENT_READING: Reading = { maxBytes: 8 * 1024, extras: ['recipients'] };
/** An Inbox with fewer messages than this says too little about good mail. */
const NEAR_EMPTY = 200;
const TELLING_GROWTH = 0.2;

async function skim(
  pass: Pass,
  folder: Folder,
  depth: number,
  take: (batch: Downloaded[]) => void,
  reading: Reading = {},
): Promise<boolean> {
  if (folder.statusValidity !== 0 && folder.statusUidNext <= folder.sampledBelow) return false;
  const { uidNext } = (await openFolder(pass, folder.id, 'read').catch(ignoreRefusal)) ?? {};
  if (!uidNext) return false;
  const uids = (await pass.server.uidsFrom(folder.sampledBelow)).filter((uid) => uid < uidNext).slice(-depth);
  await download(pass, uids, {
    ...reading,
    keep: (batch) => take(batch.filter(({ parsed }) => !parsed.summary.unreadable)),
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

  const takeSent = (folder: Folder) => (batch: Downloaded[]) => {
    // Some providers file anything that bears the person's name under Sent.
    const written = batch.filter((mail) => authenticate(mail) !== 'fail');
    for (const { parsed, receivedAt: sentAt } of written) {
      const { fromAddress: author, recipients, messageId, references, redirected } = parsed.summary;
      const answered = store.sent.answered(account.id, references.at(-1) ?? '') ?? {
        answers: null,
        answersSpam: 0,
      };
      const sending = { task, folderId: folder.id, messageId, author, sentAt, ...answered };
      const mayBeReceived = redirected || recipients.includes(task);
      for (const recipient of recipients.length > 0 ? recipients : [''])
        store.sent.add({ ...sending, recipient, mayBeReceived });
    }
    deriveSenders(
      store,
      task,
      written.flatMap(({ parsed: { summary } }) => [summary.fromAddress, ...summary.recipients]),
    );
  };

  function keepFrom(folder: Folder, mail: Downloaded): Sighting & { contentId: number } {
    const { fingerprint, parsed, uid, size, flags, receivedAt } = mail;
    store.whereabouts.put({ accountId: account.id, fingerprint, size, receivedAt, folderId: folder.id, uid });
    const contentId = store.contents.ensure(contentOf(fingerprint, parsed));
    return {
      kind: 'found',
      folderId: folder.id,
      fingerprint,
      contentId,
      authentication: authenticate(mail),
      receivedAt,
      flags,
    };
  }

  function isUnaccountedFor(mail: Downloaded): boolean {
    // Gmail's archive also shows sent mail, and mail that is still in a folder of ours.
    // Others show Trash as well, where spam ends up.
    const isKnown = copiesOf(mail).some(
      ({ targetId, folderId, verdict }) =>
        targetId !== null || verdict === 'spam' || store.folders.get(folderId).role === 'junk',
    );
    return (
      !isKnown &&
      !isOwnAddress(store, mail.parsed.summary.fromAddress) &&
      !store.examples.find(task, mail.fingerprint)?.label
    );
  }

  const takeArchived = (folder: Folder) => (batch: Downloaded[]) =>
    observe(
      store,
      task,
      batch.filter(isUnaccountedFor).map((mail) => keepFrom(folder, mail)),
    );

  const takeCategorised = (folder: Folder) => (batch: Downloaded[]) => {
    const isFiledByMailsift = (mail: Downloaded) =>
      mail.flags & Flag.placed ||
      copiesOf(mail).some(({ id, folderId }) => folderId === folder.id && store.activity.mentions(id));
    const found = batch.filter((mail) => !isFiledByMailsift(mail)).map((mail) => keepFrom(folder, mail));
    for (const { contentId, authentication } of found)
      store.examples.addToCategory(folder.id, contentId, authentication);
    observe(store, task, found);
  };

  if (sent) await skim(pass, sent, DEPTH.sent, takeSent(sent), SENT_READING);
  if (withArchive && archive && inbox && !archive.category && store.messages.countIn(inbox.id) < NEAR_EMPTY) {
    await skim(pass, archive, DEPTH.archive, takeArchived(archive));
  }
  for (const folder of folders.filter(({ category }) => category)) {
    const known = store.examples.countInCategory(folder.id);
    if (!(await skim(pass, folder, DEPTH.category, takeCategorised(folder)))) continue;
    store.examples.trimCategory(folder.id, DEPTH.category);
    // While a category is young, each example can change what the whole Inbox holds for it.
    const added = store.examples.countInCategory(folder.id) - known;
    if (added > known * TELLING_GROWTH) store.verdicts.markTaskStale(task);
    else store.verdicts.markWaitingStale();
  }
}
