import type { Features } from '../../shared/features.ts';
import type { Authentication, LabelSource } from '../../shared/mail.ts';

/** +1 for spam, -1 for good mail. */
export type Sign = 1 | -1;

/** A message as the model sees it. */
export interface Specimen {
  features: Features;
  /** The writing system of most of its text; empty if it has no text. */
  script: string;
  sender: string;
  authentication: Authentication;
  /** The key of its opening wording. Only corrections are found by it, so it is worked out once there are any. */
  likeness?: string | null;
}

export interface Example extends Specimen, Training {
  task: string;
  key: string;
  sign: Sign;
  source: LabelSource;
  receivedAt: number;
  /** Who is behind the sender's address: a firm with all its addresses, or one person at a free-mail host. */
  origin: string;
  /** It is a firm's notice, and the first good example of its sender. */
  isFirstNotice: boolean;
}

/** What training has made of an example. */
interface Training {
  /** Its dual variable: above 0 for a support vector. */
  alpha: number;
  /** Its score from a model that had not seen it. */
  heldOut: number;
  /** Of a first contact, its score from a model that had seen nothing of its origin. */
  asStranger: number | null;
  /** What turns the present score, less the example's own pull, into an out-of-sample one. */
  offset: number;
  /** Left out of training because its label is evidently wrong. */
  doubted: boolean;
}

export function untrained(): Training {
  return { alpha: 0, heldOut: 0, asStranger: null, offset: 0, doubted: false };
}

/** What a margin error costs: the more deliberate the label, the more. */
const COSTS: Record<LabelSource, number> = {
  correction: 10,
  client: 4,
  import: 2,
  folder: 2,
  kept: 2,
};

export function costOf(example: Example): number {
  return example.doubted ? 0 : COSTS[example.source];
}

/** Nobody chose this label for this very message. */
export function isPresumed({ source }: Example): boolean {
  return source !== 'correction' && source !== 'client';
}

/** The label rests on a guess at what the person meant, so it can be doubted. */
export function isInferred({ source }: Example): boolean {
  return source !== 'correction';
}

/** A new firm's receipt is mostly words that the model has never seen, so it scores this much too high. */
export const NOTICE_ALLOWANCE = 0.3;

export function allowanceFor({ isFirstNotice }: Example): number {
  return isFirstNotice ? NOTICE_ALLOWANCE : 0;
}

export function isSupportVector(example: Example): boolean {
  return example.alpha > 0;
}
