import type {
  AccountStatus,
  AssignableRole,
  Discovery,
  FolderInfo,
  LoginChange,
  NewAccount,
} from './accounts.ts';
import type { CommandName } from './commands.ts';
import type { KindRequests } from './kinds.ts';
import type { Lesson, LessonMessage } from './lessons.ts';
import type { FoundView, ListAnswer, ListQuestion } from './lists.ts';
import type { Label } from './mail.ts';
import type { ProblemReport } from './problem.ts';
import type {
  Action,
  ActivityEntry,
  CautionPreview,
  ImportResult,
  Insights,
  ListQuery,
  MessageBody,
  MessageDetail,
  MessageRow,
  Undone,
  ViewCounts,
} from './review.ts';
import type { SenderRule, Settings } from './settings.ts';
import type { Leaving, SenderId, SubscriptionRequests } from './subscriptions.ts';
import type { TrainingResult } from './training.ts';
import type { FloodCompanion } from './floods.ts';

export interface Overview {
  /** These are the sample mailboxes, not real mail. */
  sample: boolean;
  accounts: AccountStatus[];
  counts: ViewCounts[];
  settings: Settings;
}

/** Requests that the engine answers. A failure rejects with a `Problem`. */
export interface EngineRequests extends KindRequests, SubscriptionRequests {
  overview(): Promise<Overview>;
  updateSettings(change: Partial<Settings>): Promise<void>;

  discover(request: { address: string }): Promise<Discovery>;
  /** Checks the login (in the browser, for OAuth) and saves the account. */
  addAccount(account: NewAccount & { moving: boolean }): Promise<{ accountId: number; keychain: boolean }>;
  removeAccount(request: { accountId: number }): Promise<void>;
  updateAccount(change: {
    accountId: number;
    moving?: boolean;
    autoRescue?: boolean;
    unsureFolder?: boolean;
    summarySeen?: boolean;
  }): Promise<void>;
  /** Logs in again (in the browser, for OAuth), and saves the change if that works. */
  signIn(request: LoginChange & { accountId: number }): Promise<void>;
  /** Ends any `addAccount` or `signIn` under way, which then saves nothing. */
  cancelLogin(): Promise<void>;
  /** Syncs now, without waiting for a back-off to end. */
  retry(request: { accountId: number | null }): Promise<void>;
  /** Answers the question asked when an unusual share of new mail was about to be junked. */
  releaseHeldBack(request: { accountId: number; move: boolean }): Promise<Action | null>;
  /** The mail from known senders that came with the latest flood of sign-ups. */
  floodCompanions(request: { accountId: number }): Promise<FloodCompanion[]>;
  answerFlood(request: { accountId: number; aside: boolean }): Promise<Action | null>;
  folders(request: { accountId: number }): Promise<FolderInfo[]>;
  /** A null path returns the role to automatic detection. */
  assignFolder(request: { accountId: number; role: AssignableRole; path: string | null }): Promise<void>;
  setCategory(request: { accountId: number; path: string; mode: FolderInfo['category'] }): Promise<void>;

  list(request: ListQuestion): Promise<ListAnswer>;
  /** The row that holds a message, for keeping one's place; null when it has left the list. */
  locate(request: ListQuery & { id: number }): Promise<number | null>;
  /** The folders that an action's messages have reached; null while any of its moves has not been made. */
  reached(request: { actionId: number }): Promise<string[] | null>;
  /** Every message in a list. */
  listIds(request: ListQuery): Promise<number[]>;
  /** A row for each of these messages that still exists. */
  rows(request: { ids: number[] }): Promise<MessageRow[]>;
  message(request: { id: number }): Promise<MessageDetail>;
  /** Fetches the message from its server, leaving it unread. */
  body(request: { id: number }): Promise<MessageBody>;
  /** Ends "new since the last review" for the spam now listed. */
  markSpamReviewed(request: { accountId: number | null }): Promise<void>;

  /** `shown` are those whose senders the person saw, where that is not all. Only these gain or lose trust. */
  mark(request: { ids: number[]; label: Label; shown?: number[] }): Promise<Action>;
  /** Moves those of these messages that are still in a list of the first look, teaching nothing. */
  acceptFound(request: { view: FoundView; ids: number[] }): Promise<Action>;
  /** Moves mail to its suggested category. */
  file(request: { ids: number[] }): Promise<Action>;
  /** Undoes an action, one entry of the log, or with neither the person's last action. Null if there is none. */
  undo(request: { actionId?: number; entryId?: number }): Promise<Undone | null>;
  /** `undoable` counts, for each action on the page, its entries on any page that can be undone. */
  activity(request: {
    accountId: number | null;
    offset: number;
    limit: number;
  }): Promise<{ total: number; entries: ActivityEntry[]; undoable: Record<number, number> }>;
  unsubscribe(request: { id: number }): Promise<void>;

  lessons(request: { accountId: number | null }): Promise<Lesson[]>;
  lessonMessages(request: { id: number; offset: number; limit: number }): Promise<LessonMessage[]>;
  /** Forgets a lesson, or learns one that waits or was forgotten. `returned` is mail that it had sent to Junk. */
  answerLesson(request: { id: number; learn: boolean }): Promise<Action & { returned: number }>;

  senders(): Promise<SenderRule[]>;
  /** The pattern may name several senders. The action's subject gives them as they are stored. */
  addSender(rule: Pick<SenderRule, 'accountId' | 'pattern' | 'kind'>): Promise<Action>;
  removeSender(request: { id: number }): Promise<Action>;

  insights(request: { accountId: number | null }): Promise<Insights>;
  cautionPreview(): Promise<CautionPreview>;
}

export interface EngineEvents {
  /** Something that the overview or a list shows has changed. */
  changed: [];
  /** Progress of learning from files. */
  training: [{ done: number }];
}

/** Requests that the shell answers. Paths come only from its native dialogs; a cancelled one gives null. */
export interface ShellRequests {
  /** Answers `unseen`: the page may be closed, and the next one is to have this. */
  handOver(request: { state: PageState }): Promise<void>;
  takeOver(): Promise<Inheritance>;
  openSample(): Promise<void>;
  closeSample(): Promise<void>;
  floodSample(): Promise<void>;
  /** Opens an http(s) address in the browser. */
  openLink(request: { url: string }): Promise<void>;
  /** Opens the page or prepared message that finishes leaving a list. */
  openWayOut(request: SenderId): Promise<Leaving>;
  showDataFolder(): Promise<void>;
  /** Asks for files, and counts what they would teach. With no label they must have their own. */
  surveyFiles(request: {
    label: Label | null;
    accountId: number | null;
    pick: 'files' | 'folder';
  }): Promise<TrainingResult | null>;
  /** Learns from the files that were last surveyed. */
  learnFromFiles(): Promise<TrainingResult | null>;
  exportData(): Promise<{ path: string } | null>;
  importData(): Promise<(ImportResult & { path: string }) | null>;
}

/** Where the person was. Only the page reads it. */
export type PageState = Map<string, unknown>;

/** What a new page starts with: the last one's state, and the menu's command that opened it. */
export interface Inheritance {
  state?: PageState;
  command?: CommandName;
}

export type Requests = EngineRequests & ShellRequests;
export type RequestName = keyof Requests;
export type ArgumentsOf<Name extends RequestName> = Parameters<Requests[Name]>;
export type ResultOf<Name extends RequestName> = Awaited<ReturnType<Requests[Name]>>;

/** An error loses its fields on the way between processes, so failures travel as values. */
export type Reply<Value> = { value: Value } | { problem: ProblemReport };

export interface WindowEvents extends EngineEvents {
  /** Chosen in the native menu. */
  command: [CommandName];
  /** The window is in the tray, where its page is not needed. */
  unseen: [];
}

/** What the preload script offers the page, as `window.mailsift`. */
export interface Bridge {
  request<Name extends RequestName>(
    name: Name,
    ...request: ArgumentsOf<Name>
  ): Promise<Reply<ResultOf<Name>>>;
  /** Returns a function that stops listening. */
  on<Name extends keyof WindowEvents>(
    name: Name,
    listener: (...event: WindowEvents[Name]) => void,
  ): () => void;
}

export const REQUEST_CHANNEL = 'mailsift:request';
export const eventChannel = (name: keyof WindowEvents): string => `mailsift:${name}`;

/** The most rows that the window may ask for at once. */
export const MOST_ROWS = 500;
