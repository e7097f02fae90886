import { describe, expect, test } from 'vitest';
import { DefaultFilter } from '../../../main/lab/default-filter.ts';
import { METHODS, PAPER_DEFAULTS } from '../../../main/lab/method-options.ts';
import { PaperFilter } from '../../../main/lab/paper-filter.ts';
import { scoreInFolds, scoreOnline } from '../../../main/lab/protocols.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { madeUpMail } from './papers/examples.ts';

const FOLDS = 3;
const corpus = await Promise.all(
  madeUpMail(90).map(async ({ words, spam }, position) => {
    const { digest } = await parseMail(Buffer.from(`Subject: ${words[0]}\n\n${words.join(' ')}\n`));
    const question = { position, account: position % 5 < 2 ? 'one' : 'two', digest: JSON.stringify(digest) };
    return { question, label: spam ? 'spam' : 'good', unreadable: false };
  }),
);

function withLabelsFlipped(isFlipped) {
  const opposite = { spam: 'good', good: 'spam' };
  return corpus.map((message, at) =>
    isFlipped(at) ? { ...message, label: opposite[message.label] } : message,
  );
}

describe.each(METHODS)('%s', (method) => {
  const newFilter = () =>
    method === 'default' ? new DefaultFilter() : new PaperFilter(method, PAPER_DEFAULTS);
  const online = (messages) => scoreOnline([messages], newFilter(), () => {});
  const inFolds = (messages) => scoreInFolds([messages], FOLDS, newFilter, () => {});

  test("a fold's scores depend on the other folds' labels and never on its own", async () => {
    const inFirst = (at) => at % FOLDS === 0;
    const honest = await inFolds(corpus);
    const altered = await inFolds(withLabelsFlipped(inFirst));
    expect(altered.filter((_, at) => inFirst(at))).toEqual(honest.filter((_, at) => inFirst(at)));
    expect(altered).not.toEqual(honest);
  });

  test('online, a score depends on earlier labels only, and starts at 0', async () => {
    const honest = await online(corpus);
    const altered = await online(withLabelsFlipped((at) => at >= 40));
    expect(honest[0]).toBe(0);
    expect(altered.slice(0, 41)).toEqual(honest.slice(0, 41));
    expect(altered).not.toEqual(honest);
  });

  test('unreadable mail gets no score and teaches nothing', async () => {
    const withUnreadable = (messages) => messages.slice(0, 30).with(4, { ...messages[4], unreadable: true });
    for (const run of [online, inFolds]) {
      const scores = await run(withUnreadable(corpus));
      expect(scores[4]).toBeNull();
      expect(await run(withUnreadable(withLabelsFlipped((at) => at === 4)))).toEqual(scores);
    }
  });

  test('scores stay finite with one class, no words, or an account for each message', async () => {
    const blank = JSON.stringify((await parseMail(Buffer.from('Subject:\n\n'))).digest);
    const changed = (change) =>
      corpus.slice(0, 12).map((m, at) => ({ ...m, question: { ...m.question, ...change(at) } }));
    const allSpam = corpus.slice(0, 12).map((message) => ({ ...message, label: 'spam' }));
    for (const messages of [
      allSpam,
      changed(() => ({ digest: blank })),
      changed((at) => ({ account: `a${at}` })),
    ]) {
      const scores = [...(await online(messages)), ...(await inFolds(messages))];
      expect(scores.filter(Number.isFinite)).toHaveLength(24);
    }
  });
});
