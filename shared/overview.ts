import type { Overview } from './channels.ts';
import type { ViewCounts } from './review.ts';

export type CountName = Exclude<keyof ViewCounts, 'accountId' | 'categories'>;

/** The items of one account, or with null those of all. */
export function ofAccount<Item extends { accountId: number }>(
  items: Item[],
  accountId: number | null,
): Item[] {
  return items.filter((item) => accountId === null || item.accountId === accountId);
}

export function countOf(overview: Overview, name: CountName, accountId: number | null): number {
  return ofAccount(overview.counts, accountId).reduce((sum, counts) => sum + counts[name], 0);
}

/** Mail that waits for a decision. Spam is left out: it should never call for attention. */
export function countToReview(overview: Overview, accountId: number | null = null): number {
  return countOf(overview, 'unsure', accountId) + countOf(overview, 'rescue', accountId);
}
