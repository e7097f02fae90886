import type { Depth } from './further-reading.ts';
import type { Finding } from './kinds.ts';

export type Verdict = 'spam' | 'unsure' | 'good';
export type Label = 'spam' | 'good';

/**
 * Where a label came from: the folder it lay in at the first sync, a correction made here, a move by
 * another client, an imported file, or the person answering it or reading it and letting it stay.
 */
export type LabelSource = 'folder' | 'correction' | 'client' | 'import' | 'kept';

/** What the account's own server said about the From domain. */
export type Authentication = 'pass' | 'fail' | 'none';

/** How much of every message is fetched, fingerprinted and parsed. Stored fingerprints depend on it. */
export const PREFIX_BYTES = 64 * 1024;

/** One Authentication-Results header from the top of a message, not yet known to be trustworthy. */
export interface AuthenticationClaim {
  /** The authserv-id in lower case; empty where the server leaves it out, as Microsoft does. */
  server: string;
  /** The outcome for the From domain. */
  result: Authentication;
  /** A DKIM signature that this header passed covers both List-Unsubscribe headers. */
  signsUnsubscribe: boolean;
}

/** The fields of a summary that take time to work out. Each is empty unless it was asked for. */
export const EXTRAS = ['fingerprint', 'likeness', 'recipients', 'finding'] as const;
export type Extras = readonly (typeof EXTRAS)[number][];

export type UnreadableCause =
  'no-headers' | 'only-headers' | 'too-many-parts' | 'nested-too-deep' | 'wrong-charset' | 'parser-failed';

/** The fields of a message that lists, rules and search need. */
export interface Summary {
  fingerprint: string;
  subject: string;
  fromName: string;
  /** Lower case with the domain in ASCII; empty when there is none. */
  fromAddress: string;
  snippet: string;
  messageId: string;
  /** Message-IDs from In-Reply-To and References. */
  references: string[];
  /** To, Cc, Bcc and Delivered-To addresses, in the same form as `fromAddress`. */
  recipients: string[];
  /** It was sent on as it was, so its From is not the one who sent it. */
  redirected: boolean;
  claims: AuthenticationClaim[];
  /** The HTTPS address of a one-click unsubscribe, where both headers offer one. */
  unsubscribeUrl: string | null;
  /** The mailing list that it came through; empty if none. */
  list: string;
  disguisedLinks: DisguisedLink[];
  /** Equal for near-identical messages. */
  likeness: string;
  finding?: Finding;
  /** An unreadable message still has its header fields, where those could be read. */
  unreadable: boolean;
  whyUnreadable?: UnreadableCause;
  /** What reading further may add. */
  lacks?: Depth[];
}

/** The hosts that a link's text names, and that it leads to. */
export interface DisguisedLink {
  shown: string;
  target: string;
}

/** Version 1 read only the prefix, and did not look for disguised links. */
export const DIGEST_VERSION = 2;

/**
 * What is kept of a message for learning. It holds text, not tokens, so that a new tokeniser can
 * relearn from it after the message is gone. Stored as JSON: fields keep their meaning for good.
 */
export interface Digest {
  /** Which way of reading made it; absent in version 1. */
  version?: number;
  /** Decoded, without any filter's tag. */
  subject: string;
  fromName: string;
  fromAddress: string;
  /** Allow-listed headers in order, as [lower-case name, unfolded value]. Never a provider's verdict. */
  headers: [string, string][];
  /** What a reader sees: the HTML part's visible text, or else the plain text. Then that of opened attachments. */
  text: string;
  /** What a reader does not see: hidden HTML text, and a plain part that differs from the HTML. */
  hiddenText: string;
  /** Link and image addresses. */
  links: string[];
  /** Facts about the MIME and HTML structure, such as `tag:table` or `type:text/html`. */
  structure: string[];
  attachments: { name: string; type: string }[];
  disguisedLinks?: DisguisedLink[];
}

export interface ParsedMail {
  summary: Summary;
  /** A `Digest` as JSON, which crosses threads and enters the database without being parsed. */
  digest: string;
}

export interface Attachment {
  name: string;
  type: string;
  size: number;
}

/** A message made safe to show. */
export interface Rendering {
  /** Sanitised; null when the message has no HTML. */
  html: string | null;
  text: string;
  links: { text: string; url: string }[];
  /** How many remote images were left out. */
  blockedImages: number;
  attachments: Attachment[];
}
