import type { Authentication, Label, Rendering, Verdict } from './mail.ts';
import type { Caution, Explanation, Judgement } from './model.ts';

/**
 * `unsure`: undecided mail in the Inbox, most instructive first. `spam`: least certain first, which is
 * undecided mail in Junk that leans towards spam.
 * `rescue`: mail in Junk that looks good or leans that way, good first and oldest first, then by score.
 * `inbox`: the whole folder, newest first. `found-spam` and `found-good`: the first-run summary's lists,
 * old mail in the Inbox called spam and old mail in Junk called good.
 */
export type View = 'unsure' | 'spam' | 'rescue' | 'inbox' | 'category' | 'found-spam' | 'found-good';

/** Whether mail in Junk belongs in Rescue. The rest of Junk is in the Spam view. */
export function mayBeGood({ verdict, score }: { verdict: Verdict; score: number }): boolean {
  return verdict === 'good' || (verdict === 'unsure' && score <= 0);
}

export interface ListQuery {
  view: View;
  /** Null for all accounts. */
  accountId: number | null;
  /** The folder path, for the `category` view. */
  category?: string;
  search?: string;
}

/** What decided a verdict. */
export type Basis =
  | 'model'
  | 'correction'
  | 'other-client'
  | 'allowed-sender'
  | 'blocked-sender'
  | 'correspondent'
  | 'own-thread'
  | 'unreadable'
  | NonNullable<Judgement['override']>;

export interface MessageRow {
  id: number;
  /** Every message that the row stands for, itself first. More than one where near-identical mail is grouped. */
  ids: number[];
  accountId: number;
  account: string;
  /** Where it is, or is about to be once a pending move reaches the server. */
  folder: string;
  inJunk: boolean;
  fromName: string;
  fromAddress: string;
  subject: string;
  snippet: string;
  receivedAt: number;
  unread: boolean;
  score: number;
  verdict: Verdict;
  basis: Basis;
  authentication: Authentication;
  category: string | null;
  /** It, or another of its group, is spam that arrived since the Spam view was last reviewed. */
  fresh: boolean;
  /** In Junk for so long that the provider may purge it soon. */
  urgent: boolean;
}

export interface MessagePage {
  /** Rows in the whole list. */
  total: number;
  rows: MessageRow[];
  /** A search has yet to reach some mail. */
  partial?: boolean;
}

export interface MessageDetail {
  row: MessageRow;
  /** The stored text, at hand even offline. */
  text: string;
  explanation: Explanation;
  /** Set when the sender's domain imitates another. */
  lookAlike: { domain: string; imitates: string } | null;
  /** The host that a one-click unsubscribe would contact; null when none is on offer. */
  unsubscribeHost: string | null;
}

export interface MessageBody extends Rendering {
  /** False when the server was out of reach and this is the stored text. */
  complete: boolean;
}

export interface ViewCounts {
  accountId: number;
  unsure: number;
  spam: number;
  freshSpam: number;
  rescue: number;
  inbox: number;
  foundSpam: number;
  foundGood: number;
  categories: Record<string, number>;
}

export type ActionCause =
  | 'marked-spam'
  | 'marked-good'
  | 'sorted'
  | 'blocked-sender'
  | 'rescued'
  | 'filed'
  | 'accepted-spam'
  | 'accepted-good';

/** One thing that the person or Mailsift did, undone as a whole. */
export interface Action {
  id: number;
  cause: ActionCause;
  count: number;
}

/** One message's part in an action. */
export interface ActivityEntry {
  id: number;
  actionId: number;
  cause: ActionCause;
  at: number;
  messageId: number;
  account: string;
  fromAddress: string;
  subject: string;
  fromFolder: string;
  /** Equal to `fromFolder` for a correction that moved nothing. */
  toFolder: string;
  state: 'pending' | 'done' | 'undone' | 'cancelled';
  canUndo: boolean;
}

export interface Insights {
  /** One entry for each of the last days, oldest first. `day` is YYYY-MM-DD in local time. */
  days: {
    day: string;
    good: number;
    unsure: number;
    spam: number;
    missedSpam: number;
    falseAlarms: number;
  }[];
  /** Scores from `from` up to `to`, counted by verdict. */
  scores: { from: number; to: number; good: number; unsure: number; spam: number }[];
}

/** What each caution would have done to recent mail. `goodJunked` counts mail known to be good. */
export type CautionPreview = Record<Caution, Record<Verdict, number> & { goodJunked: number }>;

export interface TrainingFiles {
  label: Label;
  paths: string[];
}

export interface TrainingResult {
  learnt: number;
  alreadyKnown: number;
  unreadable: number;
}

/** How many of the newest messages the chart of scores counts. */
export const CHARTED_SCORES = 5000;
