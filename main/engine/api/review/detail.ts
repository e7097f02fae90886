import type { Digest } from '../../../../shared/mail.ts';
import type { MessageDetail } from '../../../../shared/review.ts';
import { lookAlikeOf } from '../../../mail/look-alike.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';
import { mailOf } from '../../learner/judge.ts';
import { clock, MINUTE } from '../../time.ts';
import { messageRows } from './lists.ts';
import { unsubscribeUrlOf } from './unsubscribe.ts';

const KNOWN_DOMAINS = 300;
const MANY_EXAMPLES = 1000;

export const digestIn = (stored: string) => JSON.parse(stored) as Digest;

/** Gives a function that names the domains of a task's good mail. */
function knownDomainsIn({ examples }: Store): (task: string) => string[] {
  const known = new Map<string, { revision: number; at: number; domains: string[] }>();
  return (task) => {
    const { revision } = examples.state();
    const last = known.get(task);
    // Many examples are slow to go through, and a minute's changes hardly matter among them.
    const isRecent = last && last.revision > MANY_EXAMPLES && clock.now() - last.at < MINUTE;
    if (last && (last.revision === revision || isRecent)) return last.domains;
    const domains = examples.goodDomains(task, KNOWN_DOMAINS);
    known.set(task, { revision, at: clock.now(), domains });
    return domains;
  };
}

export function detailReader({ store, model }: Context): (id: number) => Promise<MessageDetail> {
  const knownDomainsOf = knownDomainsIn(store);
  return async (id) => {
    const message = store.messages.get(id);
    const [row] = messageRows(store, [[id]]);
    const unjudged = store.verdicts.unjudged(id);
    const explaining = model.ask((learner) => learner.explain([mailOf(unjudged)]));
    const lookAlike = lookAlikeOf(row.fromAddress, row.fromName, knownDomainsOf(message.task));
    const unsubscribeHost = unsubscribeUrlOf(store, message)?.host ?? null;
    const history = store.history.of([id]).get(id)!;
    const [explanation] = await explaining;
    return { row, text: digestIn(unjudged.digest).text, explanation, history, lookAlike, unsubscribeHost };
  };
}
