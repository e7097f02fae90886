import type { Label } from './mail.ts';

/** Why a file gives no messages. */
export type FileFault = 'outlook' | 'archive' | 'damaged' | 'unopened';

/** Why a message, or a whole file, teaches nothing. */
export type SkipReason =
  | FileFault
  | 'known'
  | 'conflict'
  | 'trash'
  | 'drafts'
  | 'sent'
  | 'undelivered'
  | 'feed'
  | 'unlabelled'
  | 'unclear'
  | 'unreadable'
  | 'empty'
  | 'not-mail';

/** The mail was understood, and is meant to teach nothing. */
export const AS_MEANT: SkipReason[] = ['known', 'conflict', 'trash', 'drafts', 'sent', 'undelivered', 'feed'];

/** A file or folder to learn from, with what the person says of its mail. */
export interface TrainingPath {
  path: string;
  label: Label | null;
}

export interface Skips {
  reason: SkipReason;
  count: number;
  /** Where the first of them lies. */
  example: string;
}

export interface TrainingResult {
  spam: number;
  good: number;
  skipped: number;
  reasons: Skips[];
}
