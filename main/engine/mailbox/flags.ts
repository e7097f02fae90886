import { Flag, HANDLED } from '../../../shared/flags.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { readingTime, teachFromClient } from '../policy/teaching.ts';
import { clock } from '../time.ts';
import { followLateCopy } from './relocation.ts';

/** Records a message's flags as the server has them, and learns from what they show. */
export function applyFlags(store: Store, message: Message, flags: number): void {
  const gained = flags & ~message.flags;
  const read = gained & (Flag.seen | Flag.answered);
  store.messages.update(message.id, {
    flags,
    pinned: flags & HANDLED ? 1 : undefined,
    readAt: read ? readingTime(flags, clock.now()) : undefined,
  });
  if (gained & Flag.deleted && followLateCopy(store, message)) return;

  // A keyword that Mailsift is writing, or that only repeats its verdict, teaches nothing.
  if (message.wantedKeyword !== null) return;
  if (gained & Flag.junk && message.verdict !== 'spam') teachFromClient(store, message, 'spam');
  if (gained & Flag.notJunk && message.verdict !== 'good') teachFromClient(store, message, 'good');
}
