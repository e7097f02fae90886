import { Flag, JUNK_KEYWORDS, MARKS, SETTLED } from '../../../shared/flags.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { observe, sightingOf } from '../learner/observe.ts';
import { clock, DAY } from '../time.ts';
import { observeMarks } from './marks.ts';
import { followLateCopy } from './relocation.ts';

/** People open spam before they report it, so read mail counts as kept only once it has stayed this long. */
const STAYING_TIME = DAY;

/** When a message's reading starts to count: at once for an answer, never for unread mail. */
export function readingTime(flags: number, now: number): number | null {
  if (flags & Flag.answered) return 0;
  return flags & Flag.seen ? now : null;
}

/** Records a message's flags as the server has them, and what they show to have happened. */
export function applyFlags(store: Store, message: Message, flags: number): void {
  const gained = flags & ~message.flags;
  const read = gained & (Flag.seen | Flag.answered);
  store.messages.update(message.id, {
    flags,
    pinned: flags & SETTLED ? 1 : undefined,
    readAt: read ? readingTime(flags, clock.now()) : undefined,
  });
  if (gained & Flag.deleted && followLateCopy(store, message)) return;

  // These keywords are Mailsift's own doing while it is writing them, and come with a mark made elsewhere.
  if (message.wantedKeyword !== null) return;
  if ((flags ^ message.flags) & MARKS) return observeMarks(store, message, flags);
  if (gained & JUNK_KEYWORDS) {
    const label = gained & Flag.junk ? 'spam' : 'good';
    observe(store, message.task, [{ ...sightingOf(message, 'keyword'), label, flags }]);
  }
}

/** Records the mail that was answered, or read and left where it is. */
export function observeKeptMail(store: Store, accountId: number, now: number): void {
  const read = store.messages.readBefore(accountId, now - STAYING_TIME);
  for (const { id } of read) store.messages.update(id, { readAt: null });
  const kept = read.filter(
    ({ targetId, folderId, flags }) => targetId === folderId && !(flags & Flag.deleted),
  );
  if (kept.length > 0)
    observe(
      store,
      kept[0].task,
      kept.map((message) => sightingOf(message, 'kept')),
    );
}
