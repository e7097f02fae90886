import type { Verdict } from './mail.ts';

/** How readily mail is called spam. */
export type Caution = 'careful' | 'normal' | 'eager';

/** The task of imported examples that belong to no account. Every other task is an account's address. */
export const IMPORTED_TASK = 'imported';

export interface Judgement {
  /** Above 0 where spam is more likely than not; 0 while nothing is known. */
  score: number;
  verdict: Verdict;
  /** Why the verdict differs from what the score and thresholds alone would give. */
  override: 'too-little-learnt' | 'unfamiliar' | 'like-correction' | 'known-sender' | null;
  /** A stranger's message, like none of the account's spam, that more caution would have spared. */
  closeCall?: true;
}

export interface Thresholds {
  /** Scores above this are at least `unsure`. */
  unsure: number;
  /** Scores above this are `spam`. */
  spam: number;
}

export interface Reason {
  kind: 'word' | 'subject' | 'sender' | 'link' | 'attachment' | 'authentication';
  /** For `word` and `subject`, as it stands in the message. */
  text: string;
  /** Its part of the score: above 0 towards spam. */
  weight: number;
}

export interface Explanation {
  /** The chance that the message is spam, from 0 to 1. */
  probability: number;
  /** Strongest first. */
  reasons: Reason[];
  /** The share of the evidence that came from other accounts, from 0 to 1. */
  fromOtherAccounts: number;
  /** By its own examples alone, the account would have come to another verdict. */
  swayedByOthers?: true;
  /** Its headers and layout counted for more than all that the reasons can name. */
  restsOnSending?: true;
}

export interface TaskStatus {
  task: string;
  spamExamples: number;
  goodExamples: number;
  /** How many more examples are needed before anything is called spam; both 0 once ready. */
  spamNeeded: number;
  goodNeeded: number;
  thresholds: Record<Caution, Thresholds>;
  /** How much each other task counts for this one, from 0 to 1. */
  relevance: Record<string, number>;
}
