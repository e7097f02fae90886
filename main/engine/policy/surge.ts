import { type Basis, hasTrait } from '../../../shared/basis.ts';
import type { Authentication, Verdict } from '../../../shared/mail.ts';

const MIN_SPAM = 10;
/** How far the share of spam must rise above the account's usual one, as a part of the way to all spam. */
const UNUSUAL_RISE = 0.5;
const MIN_KNOWN_SENDERS = 3;

interface Arrival {
  fromAddress: string;
  modelVerdict: Verdict;
  basis: Basis;
  authentication: Authentication;
}

/** The account's past as it was first seen and judged, which no later lesson can rewrite. Asked only if needed. */
interface History {
  spamShare(): number;
  alwaysGood(senders: string[]): string[];
}

/**
 * Whether recent verdicts look like a broken model rather than a wave of spam. Both raise the share of spam,
 * but only a broken model also convicts most of the people whose mail has always been good.
 */
export function isSurge(recent: Arrival[], history: History): boolean {
  const convicted = recent.filter(({ modelVerdict }) => modelVerdict === 'spam');
  const share = convicted.length / recent.length;
  // The first test needs no history, and ends an ordinary day's check.
  if (convicted.length < MIN_SPAM || share < UNUSUAL_RISE) return false;
  const usual = history.spamShare();
  if (share < usual + (1 - usual) * UNUSUAL_RISE) return false;

  const alwaysGood = new Set(history.alwaysGood(recent.map(({ fromAddress }) => fromAddress)));
  const isKnown = ({ fromAddress, basis, authentication }: Arrival) =>
    fromAddress !== '' &&
    authentication !== 'fail' &&
    (hasTrait(basis, 'trusted') || alwaysGood.has(fromAddress));
  const knownSenders = (mail: Arrival[]) =>
    new Set(mail.filter(isKnown).map(({ fromAddress }) => fromAddress)).size;
  return knownSenders(convicted) >= Math.max(MIN_KNOWN_SENDERS, knownSenders(recent) / 2);
}
