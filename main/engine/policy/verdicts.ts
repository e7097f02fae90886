import type { Basis } from '../../../shared/basis.ts';
import type { Authentication, Label, LabelSource, Verdict } from '../../../shared/mail.ts';
import type { Judgement } from '../../../shared/model.ts';
import type { Standing } from './trust.ts';

/** All that has a say in a verdict besides the model. */
export interface Circumstances {
  ruling: Label | null;
  ruledBy: LabelSource | null;
  standing: Standing | null;
  unreadable: boolean | number;
  authentication: Authentication;
  /** It shows signs of an impostor. */
  warned: boolean | number;
}

export interface Decision {
  score: number;
  verdict: Verdict;
  basis: Basis;
}

/** The highest score that earned trust makes good. Anyone can write a From that nothing has checked. */
const TRUSTED_UP_TO: Record<Authentication, number> = { pass: 0.25, none: 0, fail: -Infinity };

/** An impostor copies good mail's words, so however good they look, its message leans to spam. */
const LOWEST_WHEN_WARNED = 0.01;

/** Earned trust keeps mail out of Junk, and settles a slight doubt. */
function withTrust({ score, verdict, override }: Judgement, authentication: Authentication): Verdict {
  if (verdict === 'good') return 'good';
  if (override === 'too-little-learnt' && authentication === 'pass') return 'good';
  const isSlightDoubt = verdict === 'unsure' && (override === null || override === 'too-little-learnt');
  return isSlightDoubt && score <= TRUSTED_UP_TO[authentication] ? 'good' : 'unsure';
}

/** Combines the person's word, their rules, earned trust and the model. Every verdict comes from here. */
export function decide(circumstances: Circumstances, judgement: Judgement): Decision {
  const { ruling, ruledBy, standing, unreadable, authentication, warned } = circumstances;
  const decided = (verdict: Verdict, basis: Basis) => ({
    score: unreadable ? 0 : judgement.score,
    verdict,
    basis,
  });
  if (ruling) return decided(ruling, ruledBy === 'correction' ? 'correction' : 'other-client');
  if (standing === 'blocked-sender') return decided('spam', standing);
  if (standing === 'allowed-sender') return decided('good', standing);
  if (unreadable) return decided('unsure', 'unreadable');
  if (warned && (standing || judgement.verdict !== 'spam')) {
    return { score: Math.max(judgement.score, LOWEST_WHEN_WARNED), verdict: 'unsure', basis: 'impostor' };
  }
  if (standing) return decided(withTrust(judgement, authentication), standing);
  return decided(judgement.verdict, judgement.override ?? 'model');
}
