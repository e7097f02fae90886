import type { Label } from '../../../shared/mail.ts';

export type Language = 'en' | 'zh';

/**
 * Letters of one sort. In any text, `{a|b}` is a choice and `{name}` one of the blanks in `wording.ts`.
 * Alternate entries of each list belong to the held-out part, so the two parts share no wording.
 */
export interface Genre {
  name: string;
  language: Language;
  label: Label;
  /** What it is, or for spam what it poses as. */
  kind: 'personal' | 'list' | 'bulk' | 'transaction';
  /** How many messages a corpus holds. Without a count each letter comes once, after the first weeks. */
  count?: number;
  /** How many senders write them all. Without any, each message is from a stranger. */
  regulars?: number;
  /** The sender takes the name of a regular correspondent. */
  impersonates?: boolean;
  /** The share that the receiving server cannot authenticate, where that is more than usual. */
  unauthenticated?: number;
  /** A subject, then a paragraph a line. */
  letters: string[];
  /** A message takes one paragraph from each of these lists, to stand before and after its letter. */
  before?: string[][];
  after?: string[][];
}
