import { hash } from 'node:crypto';
import { Flag, HANDLED } from '../../../shared/flags.ts';
import type { Authentication, Label, Summary } from '../../../shared/mail.ts';
import { providerOfHost } from '../../accounts/providers.ts';
import { authenticationOf, ownServersOf } from '../../mail/authentication.ts';
import { domainOf } from '../../mail/domains.ts';
import { contentOf } from '../../store/contents.ts';
import type { Folder } from '../../store/folders.ts';
import type { Pass } from '../context.ts';
import { readingTime, teach } from '../policy/teaching.ts';
import { clock } from '../time.ts';
import { cancelMove } from './finish.ts';
import type { Downloaded } from './download.ts';
import { applyFlags } from './flags.ts';
import { earlierSelf, relocate } from './relocation.ts';

/** How much of a folder's old mail is offered as examples. Older mail is only judged. */
const FOLDER_EXAMPLES = 5000;
const CLAIMS_SAMPLE = 100;

/** The authserv-ids of the account's own server: the provider's, or learnt once from its mail. */
export function ownServers({ store, account }: Pass, folder: Folder, batch: Downloaded[]): string[] {
  const known = store.accounts.ownServers(account.address);
  if (known.length > 0) return known;
  const claims = batch.map(({ parsed }) => parsed.summary.claims);
  const learn = folder.role === 'inbox' && claims.some((list) => list.length > 0);
  const found =
    providerOfHost(account.server.host)?.authServers ??
    (learn ? ownServersOf([...claims, ...store.contents.recentClaims(folder.id, CLAIMS_SAMPLE)]) : []);
  store.accounts.addOwnServers(account.address, found);
  return found;
}

/** Authenticated mail is grouped only with mail that the same domain has signed. */
function groupKeyOf(
  accountId: number,
  { likeness, fromAddress }: Summary,
  authentication: Authentication,
): number {
  const signer = authentication === 'pass' ? domainOf(fromAddress) : '';
  return parseInt(hash('md5', `${accountId} ${authentication} ${signer} ${likeness}`).slice(0, 12), 16);
}

const labelOf = ({ role }: Folder): Label => (role === 'junk' ? 'spam' : 'good');

/** How many more of a folder's old messages will become examples. */
export function examplesWantedFrom({ store, account }: Pass, folder: Folder): number {
  if (account.firstSyncDone) return 0;
  return Math.max(0, FOLDER_EXAMPLES - store.examples.count(account.address, labelOf(folder), 'folder'));
}

/** Gives a function that stores batches of a followed folder's mail, and says how many became examples. */
export function intakeFor(
  pass: Pass,
  folder: Folder,
  looksMovedIn: (mail: Downloaded) => boolean,
): (batch: Downloaded[]) => number {
  const { store, account } = pass;
  const label = labelOf(folder);
  let examplesWanted = examplesWantedFrom(pass, folder);

  function take(mail: Downloaded, servers: string[], now: number): void {
    const { uid, flags, size, receivedAt, fingerprint, parsed } = mail;
    const backlog = uid < folder.backlogBelow;
    const movedIn = !backlog && looksMovedIn(mail);
    const knownContent = store.contents.find(fingerprint);
    const twins = knownContent === undefined ? [] : store.messages.twins(account.id, knownContent);
    const earlier = earlierSelf(store, twins, folder, mail);
    if (earlier && backlog && earlier.folderId === folder.id) {
      store.messages.update(earlier.id, { uid, targetId: earlier.targetId ?? folder.id });
      // The person may have moved it out and back unseen. Only their own requests outlast a renumbering.
      if (store.activity.movesUnasked(earlier.id)) cancelMove(store, earlier);
      return applyFlags(store, { ...earlier, uid }, flags);
    }
    if (earlier) return relocate(store, earlier, folder, mail);

    const isCopy = twins.some((twin) => twin.receivedAt === receivedAt && twin.folderId !== folder.id);
    if (
      flags & Flag.deleted &&
      twins.some((twin) => twin.receivedAt === receivedAt && twin.targetId !== null)
    ) {
      store.folders.addLeftover(folder.id, uid);
      return;
    }
    const contentId = knownContent ?? store.contents.add(contentOf(fingerprint, parsed));
    const authentication = authenticationOf(parsed.summary.claims, servers).result;
    store.messages.add({
      accountId: account.id,
      folderId: folder.id,
      contentId,
      uid,
      size,
      flags,
      receivedAt,
      now,
      authentication,
      readAt: backlog ? null : readingTime(flags, now),
      backlog: backlog ? 1 : 0,
      pinned: flags & HANDLED || isCopy || movedIn ? 1 : 0,
      groupKey: groupKeyOf(account.id, parsed.summary, authentication),
    });
    if (backlog && examplesWanted > 0 && !parsed.summary.unreadable && !(flags & Flag.deleted)) {
      teach(
        store,
        { task: account.address, fingerprint, contentId, authentication, receivedAt },
        label,
        'folder',
      );
      examplesWanted--;
    }
  }

  return (batch) => {
    const [servers, now, wantedBefore] = [ownServers(pass, folder, batch), clock.now(), examplesWanted];
    for (const mail of batch) take(mail, servers, now);
    return wantedBefore - examplesWanted;
  };
}
