/** The Gamma prior on relevance, with b >= a > 0. */
export interface RelevancePrior {
  a: number;
  b: number;
}

/**
 * Xu and Wang's relevance of one task to another, a / (b - log P). The likelihood is the mean for one
 * message, since the total would shrink relevance to nothing as mail accumulates.
 */
export function relevanceOf(meanLogLikelihood: number, { a, b }: RelevancePrior): number {
  return a / (b - meanLogLikelihood);
}

/** The log of the chance given to the true label, from log-odds that are positive when they favour it. */
export function logLikelihood(logOdds: number): number {
  return Math.min(logOdds, 0) - Math.log1p(Math.exp(-Math.abs(logOdds)));
}
