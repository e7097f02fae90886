import { type Basis, hasTrait } from '../../../shared/basis.ts';
import type { Authentication, Verdict } from '../../../shared/mail.ts';
import { CODE } from '../../mail/kinds/wording.ts';

/** The model is sure of mail below this score. A code is worth a little more risk, since it soon expires. */
const SURELY_GOOD = { alert: -0.25, other: -0.5 };

interface Judged {
  verdict: Verdict | null;
  basis: Basis;
  score: number;
  authentication: Authentication;
  finding: string;
}

/** A message's subject and first words. */
type Opening = Record<'subject' | 'snippet', string>;

/** A new site's first mail is seldom judged good. Unlike an alert, which may be bait, a code asks for nothing. */
const holdsCode = ({ subject, snippet }: Opening): boolean =>
  CODE.test(`${subject}\n${snippet}`.toLowerCase());

/** Whether mail that the provider junked is so surely wanted that it should not wait for a look at Rescue. */
export function isSurelyWanted(mail: Judged, readOpening: () => Opening): boolean {
  const { verdict, basis, score, authentication, finding } = mail;
  // Anyone on a list has seen the Message-ID that makes a thread seem the person's own.
  const isTrusted = hasTrait(basis, 'trusted') && basis !== 'own-thread';
  const isSure = isTrusted || score <= SURELY_GOOD[finding === 'alert' ? 'alert' : 'other'];
  if (authentication !== 'pass' || !isSure) return false;
  return verdict === 'good' || (verdict === 'unsure' && basis === 'model' && holdsCode(readOpening()));
}

/** Mail stays in sight while there is too little to judge by, and where it may be urgent or from a friend. */
export const goesToUnsureFolder = ({ basis, finding }: Judged): boolean =>
  basis !== 'too-little-learnt' &&
  basis !== 'unreadable' &&
  !hasTrait(basis, 'trusted') &&
  finding !== 'alert';
