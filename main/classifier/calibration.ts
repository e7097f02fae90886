import type { Caution, Thresholds } from '../../shared/model.ts';
import { isPresumed, type Example } from './example.ts';

/** What a task's scores mean, as its out-of-sample scores show. */
export interface Calibration {
  thresholds: Record<Caution, Thresholds>;
  /** While there is too little to learn from, mail above this score would teach most. */
  askAbove: number;
  /** Log-odds of spam for each unit of score. */
  slope: number;
}

/** The share of good mail that may be called spam and asked about, and the range of the spam threshold. */
const POLICIES: Record<Caution, { moved: number; asked: number; lowest: number; highest: number }> = {
  careful: { moved: 0.0002, asked: 0.02, lowest: 0.45, highest: 0.9 },
  normal: { moved: 0.001, asked: 0.015, lowest: 0.2, highest: 0.65 },
  eager: { moved: 0.005, asked: 0.01, lowest: 0.05, highest: 0.4 },
};
const ASKED_WHILE_LEARNING = 0.1;
const LOWEST_UNSURE = -0.5;
/** Mail presumed good that scores like the surest spam is spam that nobody has moved. */
const SURELY_MISFILED = 0.6;
const TAIL_SHARE = 0.02;
const SHORTEST_TAIL = 5;
const USUAL_SLOPE = 4;

/** The slope of a logistic curve through the origin. Labels are softened, as Platt's are, to keep it finite. */
export function fitSlope(margins: number[]): number {
  const target = (margins.length + 1) / (margins.length + 2);
  let slope = 0;
  for (let step = 0; step < 12; step++) {
    let gradient = 0;
    let curvature = 1e-9;
    for (const margin of margins) {
      const chance = 1 / (1 + Math.exp(-slope * margin));
      gradient += (target - chance) * margin;
      curvature += chance * (1 - chance) * margin * margin;
    }
    slope += gradient / curvature;
  }
  return Math.max(slope, 0);
}

/**
 * The score that only `share` of `total` good messages would pass. Few mailboxes hold enough mail to show
 * a one-in-a-thousand score, so it is read from an exponential tail fitted to the highest scores.
 */
function rareScore(descending: number[], total: number, share: number): number {
  const tail = Math.max(SHORTEST_TAIL, Math.ceil(TAIL_SHARE * total));
  if (descending.length <= tail) return Infinity;
  const base = descending[tail];
  const meanExcess = descending.slice(0, tail).reduce((sum, score) => sum + score - base, 0) / tail;
  return base + meanExcess * Math.log(tail / (total * share));
}

function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

/** `evictedGood` counts good examples that were dropped for being easy, and so lay below the tail. */
export function calibrate(examples: Example[], evictedGood: number): Calibration {
  const believed = examples.filter(({ doubted }) => !doubted);
  const goodScores = believed
    .filter((example) => example.sign < 0 && !(isPresumed(example) && example.heldOut > SURELY_MISFILED))
    .map(({ heldOut }) => heldOut)
    .sort((a, b) => b - a);
  const total = goodScores.length + evictedGood;
  const passedBy = (share: number): number => goodScores[Math.floor(share * total)] ?? -Infinity;
  const thresholdsFor = (caution: Caution): Thresholds => {
    const { moved, asked, lowest, highest } = POLICIES[caution];
    return {
      unsure: clamp(passedBy(asked), LOWEST_UNSURE, 0),
      spam: clamp(rareScore(goodScores, total, moved), lowest, highest),
    };
  };
  const margins = believed.slice(-1000).map(({ sign, heldOut }) => sign * heldOut);
  return {
    thresholds: {
      careful: thresholdsFor('careful'),
      normal: thresholdsFor('normal'),
      eager: thresholdsFor('eager'),
    },
    askAbove: clamp(passedBy(ASKED_WHILE_LEARNING), -1, 0),
    slope: margins.length < 50 ? USUAL_SLOPE : fitSlope(margins),
  };
}
