import { beforeAll, describe, expect, test } from 'vitest';
import { LocalLearner } from '../../../main/engine/learner/local-learner.ts';
import { segmentChinese } from '../../../main/mail/tokens/chinese.ts';
import { reasonsFrom } from '../../../main/mail/tokens/reasons.ts';
import { composed, labelledMail, written } from '../../support/learning-mail.ts';
import { exampleOf, synced, withLabel } from '../../support/learning-trials.ts';

const lengthsIn = (run) => segmentChinese(run).map(({ length }) => length);
const explained = (learner, batch) =>
  learner
    .explain(batch)
    .map(({ clues, ...rest }) => ({ ...rest, reasons: reasonsFrom(clues, rest.score, lengthsIn) }));

let mail;
beforeAll(async () => (mail = await labelledMail(560)));

describe('reasons', () => {
  test('are words and facts of the message, strongest first, and agree with the score', () => {
    const learner = synced(mail.slice(0, 500));
    const arrivals = mail.slice(500).map((one) => exampleOf(one));
    explained(learner, arrivals).forEach(({ reasons, probability }, at) => {
      const { subject, text, hiddenText } = JSON.parse(arrivals[at].digest);
      const { score } = learner.judge(arrivals[at]);
      const strengths = reasons.map(({ weight }) => Math.abs(weight));
      expect(strengths).toEqual(strengths.toSorted((a, b) => b - a));
      expect(strengths.length).toBeGreaterThan(0);
      expect(reasons.filter(({ weight }) => weight > 0 !== score > 0).length).toBeLessThanOrEqual(3);
      expect(probability > 0.5).toBe(score > 0);
      for (const reason of reasons) {
        if (reason.kind === 'word') expect(text || hiddenText).toContain(reason.text);
        if (reason.kind === 'subject') expect(subject).toContain(reason.text);
      }
    });
  });

  test('name the word whose removal moves the score most', () => {
    const learner = synced(mail.slice(0, 500));
    const words = 'the Mortgage was on a table near my window'.split(' ');
    const arrival = (kept) => exampleOf(written('good', { text: kept.join(' ') }));
    const without = words.map(
      (word) => learner.judge(arrival(words.filter((other) => other !== word))).score,
    );
    const [{ reasons }] = explained(learner, [arrival(words)]);
    expect(words[without.indexOf(Math.min(...without))]).toBe('Mortgage');
    expect(reasons.find(({ weight }) => weight > 0)).toMatchObject({ kind: 'word', text: 'Mortgage' });
  });

  test('are never headers, signs, little words, or what nearly all mail has', () => {
    const withFooter = ({ digest, label }) => {
      const fields = JSON.parse(digest);
      return written(label, { ...fields, text: `${fields.text.slice(0, 300)} © my Postbox` });
    };
    // All spam has it, so it does lean that way.
    const history = mail
      .slice(0, 500)
      .map((one, at) => (one.label === 'spam' || at % 5 ? withFooter(one) : one));
    const all = explained(
      synced(history),
      mail.slice(500).map((one) => exampleOf(withFooter(one))),
    );
    const shown = all.flatMap(({ reasons }) => reasons.map(({ text }) => text));
    expect(shown.length).toBeGreaterThan(200);
    expect(shown.filter((text) => /^(?:©|my|Postbox|.)$|^[\w-]+: /.test(text))).toEqual([]);
  });

  test('are whole words in Chinese', () => {
    const learner = synced([...composed('chineseSpam', 'spam', 30), ...composed('chineseGood', 'good', 30)]);
    const [{ reasons }] = explained(learner, [
      exampleOf(written('spam', { text: '明天开会，多余发票可以代开' })),
    ]);
    expect(reasons.find(({ text }) => text === '发票').weight).toBeGreaterThan(0);
    expect(reasons.find(({ text }) => text === '明天').weight).toBeLessThan(0);
  });

  test('are none while nothing is known', () => {
    expect(explained(new LocalLearner(), [exampleOf(mail[0])])).toEqual([
      {
        score: 0,
        verdict: 'unsure',
        override: 'too-little-learnt',
        probability: 0.5,
        reasons: [],
        fromOtherAccounts: 0,
      },
    ]);
  });
});

describe('categories', () => {
  const filed = (messages, category) => messages.map((one) => ({ ...exampleOf(one), category }));
  const suggestions = (learner, messages, task = 'a') =>
    new Set(messages.map((one) => learner.suggestCategory(exampleOf(one, task))));
  const [receipts, trips] = [composed('receipt', 'good', 25), composed('travel', 'good', 25)];

  test.each([100, 0])('are suggested for mail like theirs, with %i examples of no category', (others) => {
    const good = withLabel(mail, 'good');
    const learner = new LocalLearner();
    learner.learnCategories('a', [
      ...filed(receipts.slice(0, 15), 'Receipts'),
      ...filed(trips.slice(0, 15), 'Travel'),
      ...filed(good.slice(0, others), null),
    ]);
    expect(suggestions(learner, receipts.slice(15))).toEqual(new Set(['Receipts']));
    expect(suggestions(learner, trips.slice(15))).toEqual(new Set(['Travel']));
    expect(suggestions(learner, good.slice(100, 200))).toEqual(new Set([null]));
    expect(suggestions(learner, receipts, 'another account')).toEqual(new Set([null]));
  });
});
