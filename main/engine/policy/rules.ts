import type { Verdict } from '../../../shared/mail.ts';
import type { Basis } from '../../../shared/review.ts';
import type { Store } from '../../store/store.ts';
import type { MessageFacts } from '../../store/verdicts.ts';
import { type Standing, standingsOf } from './trust.ts';

export interface Ruling {
  verdict: Verdict;
  basis: Basis;
}

function rulingOn({ label, source, unreadable }: MessageFacts, standing: Standing | null): Ruling | null {
  if (label && source === 'correction') return { verdict: label, basis: 'correction' };
  if (label && source === 'client') return { verdict: label, basis: 'other-client' };
  if (unreadable) return { verdict: 'unsure', basis: 'unreadable' };
  return standing && { verdict: standing === 'blocked-sender' ? 'spam' : 'good', basis: standing };
}

/** What the person has decided, about each message or its sender. It comes before the model. */
export function rulingsOn(store: Store, messages: MessageFacts[]): (Ruling | null)[] {
  return standingsOf(store, messages).map((standing, at) => rulingOn(messages[at], standing));
}

/** Shows a changed label at once, on every copy of a message. The model's new score follows. */
export function applyRulings(store: Store, accountId: number, contentId: number): void {
  const copies = store.messages.twins(accountId, contentId).filter(({ targetId }) => targetId !== null);
  const evidence = store.verdicts.evidence(copies.map(({ id }) => id));
  const rulings = new Map(rulingsOn(store, evidence).map((ruling, at) => [evidence[at].id, ruling]));
  for (const { id, modelVerdict, modelBasis } of copies) {
    const ruling = rulings.get(id) ?? { verdict: modelVerdict, basis: modelBasis };
    store.messages.update(id, {
      ...ruling,
      category: ruling.verdict === 'good' ? undefined : null,
      stale: 1,
    });
  }
}
