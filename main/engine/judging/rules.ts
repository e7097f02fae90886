import type { Verdict } from '../../../shared/mail.ts';
import type { Basis } from '../../../shared/review.ts';
import type { Store } from '../../store/store.ts';
import type { Evidence } from '../../store/verdicts.ts';
import { standingOf } from './trust.ts';

export interface Ruling {
  verdict: Verdict;
  basis: Basis;
}

/** What the person has decided, about this message or its sender. It comes before the model. */
export function rulingOn(store: Store, evidence: Evidence): Ruling | null {
  const { label, source } = evidence;
  if (label && source === 'correction') return { verdict: label, basis: 'correction' };
  if (label && source === 'client') return { verdict: label, basis: 'other-client' };
  if (evidence.unreadable) return { verdict: 'unsure', basis: 'unreadable' };
  const standing = standingOf(store, evidence);
  return standing && { verdict: standing === 'blocked-sender' ? 'spam' : 'good', basis: standing };
}

/** Shows a changed label at once, on every copy of a message. The model's new score follows. */
export function applyRulings(store: Store, accountId: number, contentId: number): void {
  for (const { id, targetId, modelVerdict, modelBasis } of store.messages.twins(accountId, contentId)) {
    const evidence = targetId === null ? undefined : store.verdicts.evidence(id);
    if (!evidence) continue;
    const ruling = rulingOn(store, evidence) ?? { verdict: modelVerdict, basis: modelBasis };
    store.messages.update(id, {
      ...ruling,
      category: ruling.verdict === 'good' ? undefined : null,
      stale: 1,
    });
  }
}
