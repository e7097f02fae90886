import type { Label } from '../../../shared/mail.ts';
import { seededRandom } from '../../classifier/random.ts';

/** Mail comes at this rate, or faster where it would otherwise last longer than this. */
const MESSAGES_A_DAY = 25;
const MOST_DAYS = 56;
/** The mailbox starts with the good mail among this share of an account's messages, or this many. */
const PAST_SHARE = 1 / 3;
const MOST_PAST = 600;
/** Providers purge Junk, so little is there at the start. */
const SPAM_AT_START = 5;
/** The share of each class that the provider's filter puts in Junk. */
const PROVIDER_JUNKS: Record<Label, number> = { spam: 0.5, good: 0.01 };
/** The share of each class in the Inbox that the person opens. */
const OPENED: Record<Label, number> = { spam: 0.15, good: 0.8 };
/** The share of wrongly junked mail that a person who corrects goes to look for. */
const SOUGHT = 0.5;

export interface Letter {
  label: Label;
  account: string;
  sender: string;
  source: () => Buffer;
}

/** A letter with its fate, which is drawn beforehand so that every policy meets the same one. */
export interface Delivery extends Letter {
  /** Its place in the corpus. */
  position: number;
  /** From 0. Mail of earlier days is in the mailbox at the start. */
  day: number;
  folder: 'INBOX' | 'Junk';
  firstContact: boolean;
  opened: boolean;
  sought: boolean;
}

/** Deals each account's letters, in order, into a mailbox's past and its days to come. */
export function schedule(letters: Letter[]): Delivery[] {
  const random = seededRandom(letters.length);
  const placed = letters.map((letter, position) => ({ ...letter, position }));
  return [...Map.groupBy(placed, ({ account }) => account).values()].flatMap((own) => {
    const past = Math.min(MOST_PAST, Math.floor(PAST_SHARE * own.length));
    const aDay = Math.max(MESSAGES_A_DAY, Math.ceil((own.length - past) / MOST_DAYS));
    const oldSpam = own.slice(0, past).filter(({ label }) => label === 'spam');
    const purged = new Set(oldSpam.slice(0, -SPAM_AT_START));
    const seen = new Set<string>();
    return own.flatMap((letter, at): Delivery[] => {
      if (purged.has(letter)) return [];
      const { label, sender } = letter;
      const isJunked = at < past ? label === 'spam' : random() < PROVIDER_JUNKS[label];
      const firstContact = !seen.has(sender);
      if (sender) seen.add(sender);
      const day = Math.floor((at - past) / aDay);
      const habits = { opened: random() < OPENED[label], sought: random() < SOUGHT };
      return [{ ...letter, ...habits, day, folder: isJunked ? 'Junk' : 'INBOX', firstContact }];
    });
  });
}
