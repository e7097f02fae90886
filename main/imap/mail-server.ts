import type { Depth } from '../../shared/further-reading.ts';
import type { Attachment } from '../../shared/mail.ts';

export interface RemoteFolder {
  path: string;
  name: string;
  topLevel: boolean;
  /** LIST attributes such as `\Junk`. */
  flags: Set<string>;
  /** Null where it was not asked for, or the server leaves UIDNEXT out, as NetEase does. */
  status: FolderCounts | null;
  /** How many messages it holds, which such a server does say. */
  count?: number;
}

export interface FolderCounts {
  uidValidity: number;
  uidNext: number;
  count: number;
}

export interface OpenFolder extends FolderCounts {
  /** Null without CONDSTORE. */
  modseq: string | null;
  /** The server leaves UIDNEXT out, so it is one more than the highest UID. */
  guessesUidNext?: boolean;
}

export interface RemoteMessage {
  uid: number;
  /** Bits of `Flag`. */
  flags: number;
  size: number;
  receivedAt: number;
  /** Empty when no bytes were asked for. */
  source: Buffer;
}

/** A message whose prefix is at hand, and how much further it is to be read. */
export interface Unfinished extends Pick<RemoteMessage, 'uid' | 'source'> {
  depth: Depth;
}

/** Old UID to new UID, for the messages that the server says it moved or copied. Yahoo pairs them wrongly. */
export type UidMap = Map<number, number>;

/** What only a trial of the server, in folders of its own, may do. */
export interface TrialTools {
  append(path: string, source: Buffer, receivedAt: number): Promise<void>;
  /** Whatever is in the folder goes with it. */
  deleteFolder(path: string): Promise<void>;
}

/**
 * One logged-in connection. Message calls act on the open folder. Every failure rejects with a
 * `Problem`, and nothing here can mark mail read or expunge a message that was not named.
 */
export interface MailServer {
  readonly can: { move: boolean; expungeByUid: boolean; idle: boolean };
  readonly usable: boolean;
  readonly trial?: TrialTools;
  listFolders(withStatus: boolean): Promise<RemoteFolder[]>;
  /** The server may put its own prefix before the name. */
  createFolder(name: string): Promise<void>;
  open(path: string, mode: 'read' | 'write'): Promise<OpenFolder>;
  /** UIDs from `first` on, and up to `last` if that is given, ascending. */
  uidsFrom(first: number, last?: number): Promise<number[]>;
  /** A message that is gone, or that the server garbles or will not give, is left out. */
  fetch(uids: number[], maxBytes: number): Promise<RemoteMessage[]>;
  /** Gives the flags of a UID, or undefined where they have not changed since `modseq`. */
  flagsSince(modseq: string | null): Promise<(uid: number) => number | undefined>;
  /** Each message by UID, with the parts that are not read left empty. One with no more to read is left out. */
  fetchParts(messages: Unfinished[]): Promise<Map<number, Buffer>>;
  attachments(uid: number): Promise<Attachment[]>;
  /** Adds and removes keywords, as bits of `Flag`. Gives those that are now as asked: a folder may keep none. */
  setKeywords(uids: number[], add: number, remove: number): Promise<number>;
  /** Writes or withdraws the keyword by which one Mailsift claims messages. False where it is not kept. */
  setClaim(uids: number[], name: string, claimed: boolean): Promise<boolean>;
  /** Who has claimed each message that is still there. */
  claimsOn(uids: number[]): Promise<Map<number, string[]>>;
  move(uids: number[], target: string): Promise<UidMap>;
  copy(uids: number[], target: string): Promise<UidMap>;
  /** Expunges originals whose copies are known to exist or, where that is unsafe, flags them deleted. */
  removeOriginals(uids: number[]): Promise<void>;
  /** Calls back when the open folder changes or the connection ends, until the next command. */
  watch(onChange: () => void): void;
  close(): Promise<void>;
}
