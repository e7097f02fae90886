import { hash } from 'node:crypto';
import { Flag, MARKS, SETTLED } from '../../../shared/flags.ts';
import { groupOf } from '../../../shared/likeness.ts';
import type { Extras } from '../../../shared/mail.ts';
import { authenticationOf } from '../../mail/authentication.ts';
import { contentOf } from '../../store/contents.ts';
import type { Folder } from '../../store/folders.ts';
import type { Message } from '../../store/messages.ts';
import type { Pass } from '../context.ts';
import { kindOf } from '../learner/kinds.ts';
import { observe, type Sighting } from '../learner/observe.ts';
import { readingTime, wasKept } from '../policy/keeping.ts';
import { clock } from '../time.ts';
import { cancelMove } from './finish.ts';
import type { Downloaded } from './download.ts';
import { applyFlags } from './flags.ts';
import { observeMarks } from './marks.ts';
import { ownServers } from './own-servers.ts';
import { earlierSelf, relocate } from './relocation.ts';

/** How much of a folder's old mail is offered as examples. Older mail is only judged. */
const FOLDER_EXAMPLES = 5000;

/** What `describe` needs worked out of a message. */
export const DESCRIBED: Extras = ['likeness', 'finding'];

/** What follows from a message's bytes for one account. */
export function describe({ store, account }: Pass, { fingerprint, parsed }: Downloaded, servers: string[]) {
  const { likeness, fromAddress: sender, claims, finding = 'personal' } = parsed.summary;
  const authentication = authenticationOf(claims, servers).result;
  const group = `${account.id} ${groupOf(likeness, sender, authentication)}`;
  const kind = kindOf(store, { task: account.address, sender, fingerprint, finding });
  return { authentication, groupKey: parseInt(hash('md5', group).slice(0, 12), 16), sender, finding, kind };
}

/** How many more of a folder's old messages will become examples. */
export function examplesWantedFrom({ store, account }: Pass, folder: Folder): number {
  if (account.firstSyncDone) return 0;
  return Math.max(0, FOLDER_EXAMPLES - store.observations.countFound(folder.id));
}

/** Gives a function that stores batches of a followed folder's mail, and says how many became examples. */
export function intakeFor(
  pass: Pass,
  folder: Folder,
  looksMovedIn: (mail: Downloaded) => boolean,
): (batch: Downloaded[]) => number {
  const { store, account } = pass;
  let examplesWanted = examplesWantedFrom(pass, folder);

  function take(mail: Downloaded, servers: string[], now: number): Sighting | void {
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
    const { authentication, ...described } = describe(pass, mail, servers);
    const id = store.messages.add({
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
      kept: backlog && wasKept(mail, now) ? 1 : 0,
      backlog: backlog ? 1 : 0,
      pinned: flags & SETTLED || isCopy || movedIn ? 1 : 0,
      ...described,
    });
    if (flags & MARKS) observeMarks(store, { ...(store.messages.find(id) as Message), flags: 0 }, flags);
    if (!backlog || examplesWanted === 0 || parsed.summary.unreadable || flags & Flag.deleted) return;
    examplesWanted--;
    return { kind: 'found', folderId: folder.id, fingerprint, contentId, authentication, receivedAt, flags };
  }

  return (batch) => {
    const [servers, now] = [ownServers(pass, folder, batch), clock.now()];
    const found = batch.flatMap((mail) => take(mail, servers, now) ?? []);
    return observe(store, account.address, found).length;
  };
}
