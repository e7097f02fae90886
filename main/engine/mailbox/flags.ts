import { Flag, JUNK_KEYWORDS, MARKS, SETTLED } from '../../../shared/flags.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { observe, sightingOf } from '../learner/observe.ts';
import { readingTime } from '../policy/keeping.ts';
import { clock } from '../time.ts';
import { observeMarks } from './marks.ts';
import { followLateCopy } from './relocation.ts';

/** Records a message's flags as the server has them, and what they show to have happened. */
export function applyFlags(store: Store, message: Message, flags: number): void {
  const gained = flags & ~message.flags;
  const read = gained & (Flag.seen | Flag.answered);
  store.messages.update(message.id, {
    flags,
    pinned: flags & SETTLED ? 1 : undefined,
    // Marking mail unread again is a way of putting it back on the desk.
    kept: message.flags & ~flags & Flag.seen ? 0 : undefined,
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
