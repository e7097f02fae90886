import type { Caution, Thresholds } from '../../shared/model.ts';
import { allowanceFor, isPresumed, type Example } from './example.ts';
import { DIRTY_COUNT, SURELY_MISFILED } from './misfiled.ts';
import { calibrateStrangers, type StrangerCalibration } from './stranger-calibration.ts';
import { byCaution, clamp, rareScore } from './tails.ts';

/** What a task's scores mean, as its out-of-sample scores show. */
export interface Calibration {
  thresholds: Record<Caution, Thresholds>;
  strangers: StrangerCalibration;
  /** While there is too little to learn from, mail above this score would teach most. */
  askAbove: number;
}

/** The share of good mail that may be called spam and asked about, and the range of the spam threshold. */
const POLICIES: Record<Caution, { moved: number; asked: number; lowest: number; highest: number }> = {
  careful: { moved: 0.0002, asked: 0.02, lowest: 0.45, highest: 0.9 },
  normal: { moved: 0.001, asked: 0.015, lowest: 0.2, highest: 0.6 },
  eager: { moved: 0.005, asked: 0.01, lowest: 0.05, highest: 0.4 },
};
const ASKED_WHILE_LEARNING = 0.1;
const LOWEST_UNSURE = -0.5;
/** Mail that was doubted for a lower score than this may well be good, and still counts as such. */
const PROBABLY_MISFILED = 0.2;
const MOVED_FROM_DIRTY_INBOX = 0.88;
const USUAL_SPAM_SCORE = 0.75;
const LEAST_REACH = 0.75;

function mayBeGood(example: Example, shift: number): boolean {
  if (example.sign > 0) return false;
  if (example.doubted) return example.heldOut + shift <= PROBABLY_MISFILED;
  return !isPresumed(example) || example.heldOut + shift <= SURELY_MISFILED;
}

/** `evictedGood` counts good examples that were dropped for being easy, and so lay below the tail. */
export function calibrate(
  examples: Example[],
  shift: number,
  evictedGood: number,
  novelty: number,
): Calibration {
  const descendingScores = (chosen: Example[]): number[] =>
    chosen.map((example) => example.heldOut + shift - allowanceFor(example)).sort((a, b) => b - a);
  const goodScores = descendingScores(examples.filter((example) => mayBeGood(example, shift)));
  const spamScores = descendingScores(examples.filter(({ sign, doubted }) => sign > 0 && !doubted));
  // Spam in the Inbox hides the tail of the good mail's scores, so the least sure spam is left unmoved.
  const isInboxDirty = examples.filter(({ sign, doubted }) => sign < 0 && doubted).length >= DIRTY_COUNT;
  const leastSure = isInboxDirty
    ? (spamScores[Math.floor(MOVED_FROM_DIRTY_INBOX * spamScores.length)] ?? 0)
    : 0;
  // A young model gives low scores to all spam, so its highest threshold is lower too.
  const reach = clamp((spamScores[spamScores.length >> 1] ?? 1) / USUAL_SPAM_SCORE, LEAST_REACH, 1);
  const total = goodScores.length + evictedGood;
  const passedBy = (share: number): number => goodScores[Math.floor(share * total)] ?? -Infinity;
  const thresholdsFor = (caution: Caution): Thresholds => {
    const { moved, asked, lowest, highest } = POLICIES[caution];
    return {
      unsure: clamp(passedBy(asked), LOWEST_UNSURE, 0),
      spam: clamp(Math.max(rareScore(goodScores, total, moved), leastSure), lowest, reach * highest),
    };
  };
  const thresholds = byCaution(thresholdsFor);
  return {
    thresholds,
    strangers: calibrateStrangers(examples, shift, thresholds, novelty),
    askAbove: clamp(passedBy(ASKED_WHILE_LEARNING), -1, 0),
  };
}

export const UNCALIBRATED = calibrate([], 0, 0, 0);
