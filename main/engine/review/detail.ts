import type { Digest } from '../../../shared/mail.ts';
import type { MessageDetail } from '../../../shared/review.ts';
import { lookAlikeOf } from '../../mail/look-alike.ts';
import type { Context } from '../context.ts';
import { mailOf } from '../judging/judge.ts';
import { messageRows } from './lists.ts';
import { unsubscribeUrlOf } from './unsubscribe.ts';

const KNOWN_DOMAINS = 300;

export const digestIn = (stored: string) => JSON.parse(stored) as Digest;

export async function messageDetail({ store, model }: Context, id: number): Promise<MessageDetail> {
  const message = store.messages.get(id);
  const [row] = messageRows(store, [[id]]);
  const unjudged = store.verdicts.unjudged(id);
  const explaining = model.ask((learner) => learner.explain([mailOf(unjudged)]));
  const lookAlike = lookAlikeOf(
    row.fromAddress,
    row.fromName,
    store.examples.goodDomains(message.task, KNOWN_DOMAINS),
  );
  const unsubscribeHost = unsubscribeUrlOf(store, message)?.host ?? null;
  const [explanation] = await explaining;
  return { row, text: digestIn(unjudged.digest).text, explanation, lookAlike, unsubscribeHost };
}
