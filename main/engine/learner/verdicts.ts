import type { Basis } from '../../../shared/basis.ts';
import type { Judgement } from '../../../shared/model.ts';
import type { Store } from '../../store/store.ts';
import type { MessageFacts } from '../../store/verdicts.ts';
import { mayBeFiled } from '../policy/filing.ts';
import { type Circumstances, decide } from '../policy/verdicts.ts';
import { standingsOf } from './senders.ts';

/** All that has a say in stored messages' verdicts besides the model. */
export function circumstancesOf(store: Store, ids: number[]): (MessageFacts & Circumstances)[] {
  const facts = store.verdicts.facts(ids);
  return standingsOf(store, facts).map((standing, at) => ({ ...facts[at], standing }));
}

export const basisOf = ({ override }: Judgement): Basis => override ?? 'model';

export function storedJudgement({ score, modelVerdict, modelBasis }: MessageFacts): Judgement {
  return {
    score,
    verdict: modelVerdict,
    override: modelBasis === 'model' ? null : (modelBasis as Judgement['override']),
  };
}

/** Shows a change in the person's word at once, by the model's last judgement. Its new one follows. */
export function refreshVerdicts(store: Store, ids: number[]): void {
  for (const message of circumstancesOf(store, ids)) {
    if (message.verdict === null && message.ruling === null) continue;
    const { verdict, basis } = decide(message, storedJudgement(message));
    store.messages.update(message.id, {
      verdict,
      basis,
      category: mayBeFiled({ verdict, basis }) ? undefined : null,
      stale: 1,
    });
  }
}
