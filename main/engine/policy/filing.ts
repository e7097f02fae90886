import type { Basis } from '../../../shared/basis.ts';
import type { Finding, Kind, Pile } from '../../../shared/kinds.ts';
import type { Authentication, Verdict } from '../../../shared/mail.ts';
import type { Choice } from '../../../shared/subscriptions.ts';
import { DAY } from '../time.ts';

/** A code expires in minutes, but an alert has to be seen, and people sleep. */
const FRESH_FOR = DAY;
/** A sender counts as long known after this many messages and this long. */
const LONG_KNOWN = { messages: 5, time: 14 * DAY };

export interface Fileable {
  finding: Finding;
  kind: Kind;
  receivedAt: number;
  authentication: Authentication;
  verdict: Verdict | null;
  basis: Basis;
  category: string | null;
}

export interface FilingChoices {
  /** For the message's sender. */
  choice: Choice | null;
  senderAuthenticates: () => boolean;
  piles: Pile[];
  /** The categories that are filed, by path. */
  categories: string[];
}

/** `stay` also keeps a message out of Junk. Null leaves it to the sorting of spam. */
export type Destination = { pile: Pile } | { category: string } | 'stay' | null;

/** A folder of receipts lends its mail credit, so mail that gives cause for doubt is not filed. */
export function mayBeFiled({ verdict, basis }: Pick<Fileable, 'verdict' | 'basis'>): boolean {
  return verdict === 'good' || (verdict === 'unsure' && basis === 'too-little-learnt');
}

/** Many domains publish no policy by which a forgery would fail, so it only lacks the real mail's pass. */
function seemsForged({ authentication, verdict }: Fileable, choices: FilingChoices): boolean {
  if (authentication !== 'none') return authentication === 'fail';
  return verdict === 'spam' && choices.choice !== null && choices.senderAuthenticates();
}

/** Where the person's choices put a message of the Inbox. */
export function destinationOf(message: Fileable, choices: FilingChoices, now: number): Destination {
  const { finding, kind, receivedAt, verdict, basis, category } = message;
  // A forgery is not the mail that a choice was made for.
  if (seemsForged(message, choices)) return null;
  if (verdict === 'spam' && (basis === 'blocked-sender' || basis === 'correction')) return null;
  if (finding === 'alert' && kind !== 'bulk' && now - receivedAt < FRESH_FOR) return null;
  if (kind === 'bulk' && choices.choice) return choices.choice === 'keep' ? 'stay' : { pile: 'later' };
  if (!mayBeFiled(message) && !(kind === 'bulk' && verdict === 'unsure')) return null;
  if (category !== null && choices.categories.includes(category)) return { category };
  return kind !== 'personal' && choices.piles.includes(kind) ? { pile: kind } : null;
}

export const isLongKnown = (
  { messages, firstAt }: { messages: number; firstAt: number },
  now: number,
): boolean => messages >= LONG_KNOWN.messages && now - firstAt >= LONG_KNOWN.time;
