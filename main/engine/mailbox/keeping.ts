import { hasTrait } from '../../../shared/basis.ts';
import { Flag } from '../../../shared/flags.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { observe, sightingOf } from '../learner/observe.ts';
import { isOnlyOpened, STAYING_TIME } from '../policy/keeping.ts';

function readAndKept(store: Store, accountId: number, now: number): Message[] {
  const read = store.messages.readBefore(accountId, now - STAYING_TIME.read);
  for (const { id } of read) store.messages.update(id, { readAt: null });
  const stayed = read.filter(
    ({ targetId, folderId, flags }) => targetId === folderId && !(flags & Flag.deleted),
  );
  const histories = store.history.of(stayed.map(({ id }) => id));
  const junk = store.folders.withRole(accountId, 'junk');
  return stayed.filter(
    ({ id, folderId, flags }) => folderId === junk?.id || !isOnlyOpened(flags, histories.get(id)!),
  );
}

function leftInJunk(store: Store, accountId: number, now: number): Message[] {
  const left = store.keeping.leftInJunk(accountId, now - STAYING_TIME.inJunk);
  for (const { id } of left) store.messages.update(id, { kept: 1 });
  // Not looking in Junk is no word against someone whom the person knows. Mail that only a warning holds back
  // may be theirs too, forwarded or from a new address, and an impostor's words are those of good mail.
  return left.filter(
    ({ basis }) => !hasTrait(basis, 'trusted') && basis !== 'known-sender' && basis !== 'impostor',
  );
}

/** Records the mail that was answered, or left where it is. */
export function observeKeptMail(store: Store, accountId: number, now: number): void {
  const kept = [...readAndKept(store, accountId, now), ...leftInJunk(store, accountId, now)];
  if (kept.length > 0) {
    const sightings = kept.map((message) => sightingOf(message, 'kept'));
    observe(store, kept[0].task, sightings);
  }
  for (const { id } of store.keeping.readAndUnsure(accountId, now - STAYING_TIME.unsure)) {
    store.messages.update(id, { kept: 1 });
  }
}
