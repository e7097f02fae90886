import type { Flood } from './floods.ts';
import type { TaskStatus } from './model.ts';
import type { ProblemReport } from './problem.ts';

export type OAuthProvider = 'google' | 'microsoft';

export interface ServerSettings {
  host: string;
  port: number;
  security: 'tls' | 'starttls';
  user: string;
  /** Certificate authorities to trust for this account, as PEM. */
  ca?: string;
  /** The SHA-256 fingerprint of the one certificate to trust for this account. */
  fingerprint?: string;
}

/** How an account's secret is obtained. Never the secret itself. */
export type Login =
  { kind: 'password' } | { kind: 'command'; command: string } | { kind: 'oauth'; provider: OAuthProvider };

export type Secret = { password: string } | { accessToken: string };

export interface OAuthClient {
  id: string;
  /** Google issues one even to desktop apps, where it is not confidential. */
  secret?: string;
}

export interface Discovery {
  server: ServerSettings;
  source: 'built-in' | 'autoconfig' | 'srv' | 'guess';
  providerName: string | null;
  /** What this provider's users need in order to log in. */
  hint: { en: string; zh: string } | null;
  /** `oauth` only when a client id is at hand; `unavailable` when one is required and missing. */
  login: 'password' | 'oauth' | 'unavailable';
  oauthProvider: OAuthProvider | null;
}

export interface NewAccount {
  address: string;
  server: ServerSettings;
  login: Login;
  password?: string;
}

/** What to try in place of an account's saved settings. An empty fingerprint ends the trust in one certificate. */
export interface LoginChange {
  address?: string;
  server?: Partial<ServerSettings>;
  login?: Login;
  password?: string;
}

/** The folders with a meaning. `held` takes old spam that was accepted in bulk, and is never purged. */
export type FolderRole = 'inbox' | 'junk' | 'trash' | 'sent' | 'drafts' | 'archive' | 'held' | 'unsure';
export const UNSURE_FOLDER = 'Mailsift Unsure';
export const HELD_FOLDER = 'Mailsift Old Spam';
export type AssignableRole = 'junk' | 'trash' | 'sent' | 'archive';

export interface FolderInfo {
  path: string;
  role: FolderRole | null;
  /** Its name can mean junk or trash, and the person has not said which. */
  ambiguous: boolean;
  /** Set when the folder is a category; `file` moves suggested mail there. */
  category: 'suggest' | 'file' | null;
  /** How many examples a category has; null until it has been read. */
  examples: number | null;
}

export interface AccountStatus {
  id: number;
  address: string;
  server: ServerSettings;
  login: Login;
  /** Whose sign-in through the browser its host accepts. */
  oauthProvider: OAuthProvider | null;
  /** False while the account only reviews. */
  moving: boolean;
  /** Rescue authenticated mail that is surely wanted out of Junk unasked. */
  autoRescue: boolean;
  /** Such mail that has just come, and is not rescued unasked. */
  wantedInJunk: { id: number; fromAddress: string }[];
  /** Put unsure mail in a folder, where it can be decided from any device. */
  unsureFolder: boolean;
  flood: Flood | null;
  activity: 'idle' | 'connecting' | 'syncing' | 'stopped';
  progress: { done: number; total: number } | null;
  firstSyncDone: boolean;
  /** The person has been through the first-run summary. */
  summarySeen: boolean;
  lastSyncAt: number | null;
  problem: ProblemReport | null;
  retryAt: number | null;
  /** How many messages wait because an unusual share of new mail was about to be junked. */
  heldBack: number;
  /** Lessons that would overturn much, and wait for the person's answer. */
  waitingLessons: number;
  /** Moves that have not reached the server yet. */
  pendingMoves: number;
  /** The server cannot remove a moved message's original, so it stays there flagged as deleted. */
  leavesOriginals: boolean;
  model: TaskStatus | null;
}
