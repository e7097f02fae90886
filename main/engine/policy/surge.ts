import type { Basis } from '../../../shared/review.ts';
import type { Store } from '../../store/store.ts';
import { clock, DAY } from '../time.ts';

const MIN_SPAM = 10;
/** How far the share of spam must rise above the account's usual one, as a part of the way to all spam. */
const UNUSUAL_RISE = 0.5;
const MIN_KNOWN_SENDERS = 3;
const TRUSTED: Basis[] = ['correspondent', 'allowed-sender', 'own-thread'];

/**
 * Whether the last day's verdicts look like a broken model rather than a wave of spam. Both raise the share
 * of spam, but only a broken model also convicts most of the people whose mail has always been good.
 */
export function isSurge(store: Store, accountId: number): boolean {
  const { address, surgeAnsweredAt } = store.accounts.get(accountId);
  const since = Math.max(clock.now() - DAY, surgeAnsweredAt);
  const recent = store.verdicts.recentArrivals(store.folders.withRole(accountId, 'inbox')?.id ?? 0, since);
  const convicted = recent.filter(({ modelVerdict }) => modelVerdict === 'spam');
  const share = convicted.length / recent.length;
  // The first test needs no history, and ends an ordinary day's check.
  if (convicted.length < MIN_SPAM || share < UNUSUAL_RISE) return false;
  const usual = store.verdicts.spamShareBefore(accountId, since);
  if (share < usual + (1 - usual) * UNUSUAL_RISE) return false;

  const alwaysGood = new Set(store.verdicts.alwaysGoodSenders(address));
  const isKnown = ({ fromAddress, basis, authentication }: (typeof recent)[number]) =>
    fromAddress !== '' &&
    authentication !== 'fail' &&
    (TRUSTED.includes(basis) || alwaysGood.has(fromAddress));
  const knownSenders = (mail: typeof recent) =>
    new Set(mail.filter(isKnown).map(({ fromAddress }) => fromAddress)).size;
  return knownSenders(convicted) >= Math.max(MIN_KNOWN_SENDERS, knownSenders(recent) / 2);
}
