import type { Basis } from './basis.ts';
import type { Kind } from './kinds.ts';
import type { LikeSpam } from './like-spam.ts';
import type { Authentication, Rendering, Verdict } from './mail.ts';
import type { Caution, Explanation } from './model.ts';
import type { SenderHistory } from './sender-history.ts';
import type { View } from './views.ts';
import type { Warning } from './warnings.ts';

export interface ListQuery {
  view: View;
  /** Null for all accounts. */
  accountId: number | null;
  /** The folder path, for the `category` view. */
  category?: string;
  /** Narrows the view to one kind. */
  kind?: Kind;
  search?: string;
}

export interface MessageRow {
  id: number;
  /** Every message that the row stands for, itself first. More than one where near-identical mail is grouped. */
  ids: number[];
  accountId: number;
  account: string;
  /** Where it is, or is about to be once a pending move reaches the server. */
  folder: string;
  /** Where the server has it. */
  serverFolder: string;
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
  warnings: Warning[];
  kind: Kind;
  category: string | null;
  /** Mailsift itself put it in Junk, and may well have been wrong. */
  likelyMistake: boolean;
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
  history: SenderHistory;
  likeSpam: LikeSpam;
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
  | 'filed-kind'
  | 'flood'
  | 'unsure'
  | 'settled'
  | 'changed-kind'
  | 'keep'
  | 'later'
  | 'stop'
  | 'accepted-spam'
  | 'accepted-good'
  | 'returned'
  | 'followed-junk'
  | 'changed-rule'
  | 'forgot-lesson'
  | 'learnt-lesson';

/** One thing that the person or Mailsift did, undone as a whole. */
export interface Action {
  id: number;
  cause: ActionCause;
  count: number;
  /** Its messages; none where it changed a lesson, a rule or a kind and moved nothing. */
  ids: number[];
  /** Where there is one message, and where all are bound for one folder. A rule's subject is its senders. */
  subject: string | null;
  folder: string | null;
  /** Some of the moves have yet to reach the server. */
  waiting: boolean;
}

/** What came of undoing an action. `folder` is where its messages are back. */
export interface Undone extends Action {
  /** Other mail that comes back from Junk, where it was sent because of what the action taught. */
  returned: number;
  /** Its messages that could not be put back, because another client has moved or deleted them. */
  stayed: number;
}

export type CarriedSetting = 'caution' | 'sharing' | 'language' | 'theme';

export interface ImportResult {
  examples: number;
  /** Settings that differ in the export: those now changed, and those that had been chosen here and stay. */
  settingsTaken: CarriedSetting[];
  settingsKept: CarriedSetting[];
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

/** How many of the newest messages the chart of scores counts. */
export const CHARTED_SCORES = 5000;
