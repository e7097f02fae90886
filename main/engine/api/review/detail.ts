import type { Digest } from '../../../../shared/mail.ts';
import type { MessageDetail } from '../../../../shared/review.ts';
import type { Context } from '../../context.ts';
import { explained } from '../explain.ts';
import { mailOf } from '../../learner/judge.ts';
import { messageRows } from './lists.ts';
import { unsubscribeUrlOf } from './unsubscribe.ts';

export const digestIn = (stored: string) => JSON.parse(stored) as Digest;

export function detailReader(context: Context): (id: number) => Promise<MessageDetail> {
  const { store, model } = context;
  return async (id) => {
    const message = store.messages.get(id);
    const [row] = messageRows(store, [[id]]);
    const unjudged = store.verdicts.unjudged(id);
    const mail = mailOf(unjudged);
    const explaining = Promise.all([
      explained(context, [mail]),
      model.ask((learner) => learner.spamLike({ ...mail, key: unjudged.fingerprint })),
    ]);
    const unsubscribeHost = unsubscribeUrlOf(store, message)?.host ?? null;
    const history = store.history.of([id]).get(id)!;
    const [[explanation], alike] = await explaining;
    const likeSpam = store.likeSpam(message.task, alike);
    return { row, text: digestIn(unjudged.digest).text, explanation, history, likeSpam, unsubscribeHost };
  };
}
