import type { Kind } from './kinds.ts';
import type { Action } from './review.ts';

export const CHOICES = ['keep', 'later', 'stop'] as const;
export type Choice = (typeof CHOICES)[number];

export interface SenderId {
  accountId: number;
  /** The address. */
  sender: string;
}

export interface NamedSender extends SenderId {
  name: string;
}

/**
 * How far leaving a list has got. `sent`: it took a one-click request. `to-open` and `opened`: the person has to
 * finish at `address`, a page or a prepared message. `none`: its mail shows no safe way out.
 */
export interface Leaving {
  state: 'sent' | 'to-open' | 'opened' | 'none';
  address: string;
  at: number;
}

/** A sender of bulk mail to one account. Only that mail is counted, and none that lies in Junk. */
export interface Subscription extends NamedSender {
  account: string;
  messages: number;
  unread: number;
  inInbox: number;
  firstAt: number;
  latestAt: number;
  latestSubject: string;
  choice: Choice | null;
  leaving: Leaving | null;
  /** How many messages have come since the person stopped it. */
  sinceStop: number;
}

export interface SubscriptionPage {
  total: number;
  /** Bulk mail in the Inbox from senders with no choice yet. */
  undecidedMail: number;
  /** Most unread mail first. */
  rows: Subscription[];
}

/** What the reader says of a message's sender and kind. */
export interface SenderDetail {
  subscription: Subscription | null;
  /** The person's own rule for this very address. */
  rule: { id: number; kind: 'allow' | 'block' } | null;
  /** What Mailsift took the message for, and what the person has said that such mail of this sender is. */
  foundKind: Kind;
  senderKind: Kind | null;
}

export interface SubscriptionRequests {
  subscriptions(request: { accountId: number | null; limit: number }): Promise<SubscriptionPage>;
  senderOf(request: { id: number }): Promise<SenderDetail>;
  /** Moves the senders' old mail too. `newFolder` names the folder for Later, where the account has none yet. */
  choose(request: {
    senders: SenderId[];
    choice: Choice;
    newFolder?: string;
  }): Promise<Action & { moved: number }>;
  /** Asks stopped senders to stop, which cannot be undone. Gives how far each got. */
  leave(request: { senders: SenderId[] }): Promise<Leaving[]>;
  /** Gives the page or prepared message that finishes leaving, to be opened. */
  takeWayOut(request: SenderId): Promise<Leaving>;
  /** The long-known sender whose bulk mail an action marked as spam, if it was that and nothing else. */
  stopInsteadOf(request: { actionId: number }): Promise<NamedSender | null>;
}

export const isPreparedMessage = ({ address }: Leaving): boolean => address.startsWith('mailto:');

/** Whom leaving contacts: a host, or the address that a prepared message goes to. */
export function contactOf({ address }: Leaving): string {
  const url = URL.parse(address);
  return url?.host || url?.pathname || '';
}

/** A search that lists one address's mail, and the address in such a search. */
export const searchForSender = (address: string): string => `from:${address}`;
export const senderSoughtBy = (search = ''): string | undefined =>
  /^from:\s*(\S.*@\S+)$/i.exec(search)?.[1].toLowerCase();
