import type { Store } from '../../store/store.ts';
import { folderFor } from '../sync/folders.ts';
import { DAY } from '../time.ts';

const MIN_SPAM = 10;
/** How far the share of spam must rise above the account's usual one, as a part of the way to all spam. */
const UNUSUAL_RISE = 0.5;
const MIN_KNOWN_SENDERS = 3;

/**
 * Whether the last day's verdicts look like a broken model rather than a wave of spam. Both raise the share
 * of spam, but only a broken model also convicts most of the people whose mail has always been good.
 */
export function isSurge(store: Store, accountId: number): boolean {
  const since = Math.max(Date.now() - DAY, store.accounts.get(accountId).surgeAnsweredAt);
  const recent = store.verdicts.recentArrivals(folderFor(store, accountId, 'inbox').id, since);
  const convicted = recent.filter(({ modelVerdict }) => modelVerdict === 'spam');
  const knownSenders = (mail: typeof recent) =>
    new Set(mail.filter(({ known }) => known).map(({ fromAddress }) => fromAddress)).size;
  if (
    convicted.length < MIN_SPAM ||
    knownSenders(convicted) < Math.max(MIN_KNOWN_SENDERS, knownSenders(recent) / 2)
  )
    return false;
  const usual = store.verdicts.spamShareBefore(accountId, since);
  return convicted.length / recent.length >= usual + (1 - usual) * UNUSUAL_RISE;
}
