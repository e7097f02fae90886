import type { Context } from '../context.ts';
import { folderFor } from './folders.ts';
import { recordMoves } from './record.ts';

/** Brings back the mail that was junked because of a lesson or rule since taken back. Gives its ids. */
export async function returnMail({ store, judge }: Pick<Context, 'store' | 'judge'>): Promise<number[]> {
  const judged = new Set(store.verdicts.mayReturn().map(({ id }) => id));
  if (judged.size === 0) return [];
  await judge.judgeAfresh([...judged]);
  return store.durably(() => {
    const messages = store.verdicts.mayReturn().filter(({ id }) => judged.has(id));
    for (const { id } of messages) store.messages.update(id, { mayReturn: 0 });
    const moves = messages
      .filter(({ id, verdict }) => verdict !== 'spam' && store.verdicts.liesAsJunked(id))
      .map((message) => ({ message, to: folderFor(store, message.accountId, 'inbox') }));
    return moves.length > 0 ? recordMoves(store, { cause: 'returned', unasked: true }, moves).ids : [];
  });
}
