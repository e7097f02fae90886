import { Flag } from '../../../shared/flags.ts';
import type { SenderHistory } from '../../../shared/sender-history.ts';
import { DAY } from '../time.ts';

/** How long mail must stay where it is for that to mean something. */
export const STAYING_TIME = {
  /** People open spam before they report it. */
  read: DAY,
  /** Long enough for the person to have looked for what the provider junked wrongly. */
  inJunk: 2 * DAY,
  /** After this, read mail is no longer asked about. */
  unsure: 3 * DAY,
};

/** When a message's reading starts to count: at once for an answer, never for unread mail. */
export function readingTime(flags: number, now: number): number | null {
  if (flags & Flag.answered) return 0;
  return flags & Flag.seen ? now : null;
}

/** Whether old mail that is seen for the first time has been read and kept for days already. */
export function wasKept({ flags, receivedAt }: { flags: number; receivedAt: number }, now: number): boolean {
  return Boolean(flags & Flag.seen) && receivedAt < now - STAYING_TIME.unsure;
}

/** Whether opening a message may have been mere curiosity: it is the person's only dealing with its sender. */
export function isOnlyOpened(flags: number, { read, answered, writtenTo }: SenderHistory): boolean {
  return !(flags & (Flag.answered | Flag.flagged)) && read <= 1 && answered + writtenTo === 0;
}
