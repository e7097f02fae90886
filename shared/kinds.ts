import type { Action } from './review.ts';

/** `list` is discussion, `bulk` newsletters and promotions, `transaction` receipts, parcels, codes and alerts. */
export const KINDS = ['personal', 'list', 'bulk', 'transaction'] as const;
export type Kind = (typeof KINDS)[number];

export type FiledKind = Exclude<Kind, 'personal'>;
export const FILED_KINDS = KINDS.filter((kind) => kind !== 'personal');

/** What a message itself shows. An `alert` is a transaction that may not wait, such as a code. */
export const FINDINGS = [...KINDS, 'alert'] as const;
export type Finding = (typeof FINDINGS)[number];

export const kindOfFinding = (finding: Finding): Kind => (finding === 'alert' ? 'transaction' : finding);

/** A category with fewer examples than the first is suggested for nothing, and with fewer than the second misses much. */
export const FEWEST_CATEGORY_EXAMPLES = 3;
export const ENOUGH_CATEGORY_EXAMPLES = 10;

/** What can be filed in a folder without examples: a kind, or the mail of senders put off until later. */
export const PILES = ['later', ...FILED_KINDS] as const;
export type Pile = (typeof PILES)[number];

export interface Filing {
  accountId: number;
  pile: Pile;
  /** Null until a folder has been named or needed. */
  path: string | null;
  /** Later is always on. */
  on: boolean;
}

export interface KindRequests {
  /** With `forSender` it also holds for the sender's other and future mail that Mailsift takes for the same kind. */
  correctKind(request: { ids: number[]; kind: Kind; forSender: boolean }): Promise<Action>;
  filings(request: { accountId: number | null }): Promise<Filing[]>;
  /** A folder that the server lacks is created by the first move into it. */
  setFiling(request: { accountId: number; pile: Pile; on: boolean; path?: string }): Promise<void>;
  /** How much of the Inbox `fileOld` would move. */
  countOld(request: OldMail): Promise<number>;
  /** Files what the Inbox already holds of a kind that is being filed, or of a category. */
  fileOld(request: OldMail): Promise<Action>;
}

export interface OldMail {
  accountId: number | null;
  kind?: FiledKind;
  category?: string;
}
