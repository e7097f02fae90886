import type { Sign } from './example.ts';
import { clamp } from './tails.ts';

/** A logistic curve on scores: the log-odds of spam are `slope * (score + shift)`. */
export interface Odds {
  slope: number;
  shift: number;
}

const NEWTON_STEPS = 10;
/** The usual odds count for as much as this many examples of the rarer class. */
const USUAL_ODDS_WEIGHT = 15;
const LARGEST_SHIFT = 0.4;

/** Platt's fit by Newton's method. His softened labels keep it finite where the classes do not overlap. */
export function fitOdds(scores: number[], signs: Sign[]): Odds {
  const spam = signs.filter((sign) => sign > 0).length;
  const spamTarget = (spam + 1) / (spam + 2);
  const goodTarget = 1 / (signs.length - spam + 2);
  let slope = 0;
  let intercept = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [errors, scoredErrors, weights, scoredWeights, squaredWeights] = [0, 0, 1e-6, 0, 1e-6];
    for (let at = 0; at < scores.length; at++) {
      const score = scores[at];
      const chance = 1 / (1 + Math.exp(-slope * score - intercept));
      const error = (signs[at] > 0 ? spamTarget : goodTarget) - chance;
      const weight = chance * (1 - chance);
      errors += error;
      scoredErrors += error * score;
      weights += weight;
      scoredWeights += weight * score;
      squaredWeights += weight * score * score;
    }
    const determinant = weights * squaredWeights - scoredWeights ** 2;
    slope += (weights * scoredErrors - scoredWeights * errors) / determinant;
    intercept += (squaredWeights * errors - scoredWeights * scoredErrors) / determinant;
  }
  return slope > 0 ? { slope, shift: intercept / slope } : { slope: 0, shift: 0 };
}

/** The fit, drawn towards the usual odds where there are few examples. */
export function temperedOdds(scores: number[], signs: Sign[], usual: Odds): Odds {
  const { slope, shift } = fitOdds(scores, signs);
  const spam = signs.filter((sign) => sign > 0).length;
  const rarer = Math.min(spam, signs.length - spam);
  const trust = rarer / (rarer + USUAL_ODDS_WEIGHT);
  return {
    slope: trust * slope + (1 - trust) * usual.slope,
    shift: trust * clamp(shift, -LARGEST_SHIFT, LARGEST_SHIFT) + (1 - trust) * usual.shift,
  };
}

export function logOdds({ slope, shift }: Odds, score: number): number {
  return slope * (score + shift);
}
