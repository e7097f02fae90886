import type { Caution } from '../../shared/model.ts';

const TAIL_SHARE = 0.02;
const SHORTEST_TAIL = 5;
/** A short tail often looks thinner than it is, so its spread is averaged with this one. */
const USUAL_EXCESS = 0.22;

/**
 * The score that only `share` of `total` good messages would pass. Few mailboxes hold enough mail to show
 * a one-in-a-thousand score, so it is read from an exponential tail fitted to the highest scores.
 */
export function rareScore(descending: number[], total: number, share: number): number {
  const tail = Math.max(SHORTEST_TAIL, Math.ceil(TAIL_SHARE * total));
  if (descending.length <= tail) return Infinity;
  const base = descending[tail];
  const excess = descending.slice(0, tail).reduce((sum, score) => sum + score - base, 0);
  const meanExcess = (excess + SHORTEST_TAIL * USUAL_EXCESS) / (tail + SHORTEST_TAIL);
  return base + meanExcess * Math.log(tail / (total * share));
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

export function byCaution<Value>(valueFor: (caution: Caution) => Value): Record<Caution, Value> {
  return { careful: valueFor('careful'), normal: valueFor('normal'), eager: valueFor('eager') };
}
