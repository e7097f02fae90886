import { describe, expect, test } from 'vitest';
import { LocalLearner } from '../../../main/engine/learner/local-learner.ts';
import { todaysMail } from '../../../main/lab/today/today.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { ALERTS, CHINESE_RECEIPTS, PROMOTIONS, RECEIPTS, shopLetters } from '../../support/shop-mail.ts';

const read = (letters) =>
  Promise.all(
    letters.map(async ({ source }) => {
      const { digest } = await parseMail(Buffer.from(source), []);
      return { task: 'a', key: '', digest: JSON.stringify(digest), authentication: 'pass' };
    }),
  );

const people = await read(
  todaysMail({ seed: 1, heldOut: true }).filter(
    ({ label, kind }) => label === 'good' && ['personal', 'list'].includes(kind),
  ),
);
const alerts = await read(shopLetters(ALERTS, 28));
const sorts = {
  receipts: await read(shopLetters(RECEIPTS, 180)),
  'Chinese receipts': await read(shopLetters(CHINESE_RECEIPTS, 180)),
  promotions: await read(shopLetters(PROMOTIONS, 180, { leaving: 'oneClick' })),
};

describe.each([
  ['receipts', 'promotions'],
  ['Chinese receipts', 'promotions'],
  ['promotions', 'receipts'],
])('a category of %s, beside %s', (name, otherName) => {
  test.each([
    [10, 0],
    [10, 100],
    [50, 100],
  ])('files the next ones after %i examples, with %i more left in the Inbox', (examples, left) => {
    const members = sorts[name];
    const others = [...people, ...alerts, ...sorts[otherName].slice(0, 60)];
    const [inInbox, toCome] = [0, 1].map((half) => others.filter((_, at) => at % 2 === half));
    const learner = new LocalLearner();
    learner.learnCategories('a', [
      ...members.slice(0, examples).map((mail) => ({ ...mail, category: name })),
      ...[...members.slice(examples, examples + left), ...inInbox].map((mail) => ({
        ...mail,
        category: null,
      })),
    ]);
    const shareFiled = (mail) => mail.filter((one) => learner.suggestCategory(one)).length / mail.length;
    expect(shareFiled(members.slice(-30))).toBeGreaterThanOrEqual(0.9);
    expect(shareFiled(toCome)).toBeLessThan(0.02);
  });
});

test("receipts do not claim their shops' codes, though the Inbox has never held one", () => {
  const learner = new LocalLearner();
  learner.learnCategories('a', [
    ...sorts.receipts.slice(0, 12).map((mail) => ({ ...mail, category: 'Receipts' })),
    ...people.slice(0, 40).map((mail) => ({ ...mail, category: null })),
  ]);
  expect(alerts.filter((mail) => learner.suggestCategory(mail))).toEqual([]);
});
