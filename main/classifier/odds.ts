import type { Sign } from './example.ts';

/** A logistic curve on scores: the log-odds of spam are `slope * (score + shift)`. */
export interface Odds {
  slope: number;
  shift: number;
}

const NEWTON_STEPS = 10;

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

export function logOdds({ slope, shift }: Odds, score: number): number {
  return slope * (score + shift);
}
