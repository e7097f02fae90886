import type { Context } from '../context.ts';
import { followsJunk } from '../policy/folders.ts';
import { folderFor } from './folders.ts';
import { recordMoves } from './record.ts';

/**
 * Brings back the mail that was junked because of a lesson, rule or role since taken back, and gives its ids.
 * What is still spam, in a folder that is Junk no longer, goes to the one that is.
 */
export async function returnMail({ store, judge }: Pick<Context, 'store' | 'judge'>): Promise<number[]> {
  const judged = new Set(store.verdicts.mayReturn().map(({ id }) => id));
  if (judged.size === 0) return [];
  await judge.judgeAfresh([...judged]);
  return store.durably(() => {
    const messages = store.verdicts.mayReturn().filter(({ id }) => judged.has(id));
    for (const { id } of messages) store.messages.update(id, { mayReturn: 0 });
    const junked = messages.filter(({ id }) => store.verdicts.liesAsJunked(id));
    const onward = junked
      .filter((message) => message.verdict === 'spam' && !store.verdicts.wasTakenThere(message))
      .map((message) => ({ message, to: folderFor(store, message.accountId, 'junk') }))
      .filter(({ message, to }) => followsJunk(store.folders.get(message.targetId!), to));
    if (onward.length > 0) recordMoves(store, { cause: 'followed-junk', unasked: true }, onward);
    const back = junked
      .filter(({ verdict }) => verdict !== 'spam')
      .map((message) => ({ message, to: folderFor(store, message.accountId, 'inbox') }));
    return back.length > 0 ? recordMoves(store, { cause: 'returned', unasked: true }, back).ids : [];
  });
}
