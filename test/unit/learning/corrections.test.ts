import { beforeAll, describe, expect, test } from 'vitest';
import { partOf } from '../../../main/classifier/shared-svm.ts';
import { likenessOf } from '../../../shared/likeness.ts';
import { labelledMail, written } from '../../support/learning-mail.ts';
import {
  exampleOf,
  flipped,
  nearCopy,
  opposite,
  synced,
  teach,
  withLabel,
} from '../../support/learning-trials.ts';

let mail;
beforeAll(async () => (mail = await labelledMail(530)));

const established = (extra = []) => synced([...mail.slice(0, 500), ...extra]);
const correctionOf = (message, fields = {}) => exampleOf(message, 'a', { source: 'correction', ...fields });

test('the next near-identical message follows one correction, until it is undone', () => {
  const learner = established();
  for (const message of mail.slice(500)) {
    const copy = exampleOf(nearCopy(message));
    const before = learner.judge(copy).score;
    const correction = correctionOf(flipped(message));
    teach(learner, [correction]);
    expect(learner.judge(copy).verdict).toBe(correction.label);
    teach(learner, [{ ...correction, label: null }]);
    expect(Math.abs(learner.judge(copy).score - before)).toBeLessThan(0.03);
  }
});

test('the weights hold no pull that no example accounts for', () => {
  const learner = synced(mail.slice(0, 40));
  for (const [at, message] of mail.slice(40, 140).entries()) {
    const correction = correctionOf(at % 3 ? message : flipped(message));
    teach(learner, [correction]);
    if (at % 2) teach(learner, [{ ...correction, label: null }]);
    const [{ svm, examples }] = learner.wholeModel().pools;
    expect(svm.bias).toBeCloseTo(partOf(svm, 'a', examples).bias, 6);
  }
});

const NOTICE = {
  subject: 'Your statement is ready',
  fromAddress: 'notices@bank.example',
  text: `Your monthly statement for the current account is ready to view. Sign in to online banking to read it,
    check recent payments and update your details. We will never ask for your password by email.`,
};
const notice = (label, fields = {}) => written(label, { ...NOTICE, ...fields });

test('a correction outweighs many copies in a folder, which are then listed as it says', () => {
  const learner = established();
  const copies = Array.from({ length: 20 }, () => exampleOf(notice('good')));
  teach(learner, copies);
  teach(learner, [{ ...copies[0], label: 'spam', source: 'correction' }]);
  for (const copy of [copies[1], exampleOf(nearCopy(notice('good')))]) {
    expect(learner.judge(copy).verdict).toBe('spam');
  }
});

test.each(['spam', 'good'])(
  'marking one of a group as %s covers members that end quite differently',
  (label) => {
    const opening = 'we have looked over your site and found several ways to bring it more visitors. '.repeat(
      13,
    );
    const members = withLabel(mail, opposite(label))
      .slice(0, 12)
      .map(({ digest }, at) => {
        const fields = JSON.parse(digest);
        return written(label, { ...fields, fromAddress: `a${at}@example.com`, text: opening + fields.text });
      });
    expect(new Set(members.map(({ digest }) => likenessOf(JSON.parse(digest).text))).size).toBe(1);
    const learner = established();
    teach(learner, [correctionOf(members[0])]);
    expect(members.map((member) => learner.judge(exampleOf(member)).verdict)).toEqual(
      members.map(() => label),
    );
  },
);

test('the later of two corrections wins', () => {
  const learner = established();
  teach(learner, [correctionOf(notice('spam'))]);
  teach(learner, [correctionOf(nearCopy(notice('good')))]);
  expect(learner.judge(exampleOf(notice('good'))).verdict).toBe('good');
});

test('a correction moves nothing while there is too little to learn from', () => {
  const learner = synced([notice('good', { text: 'lunch?' })]);
  teach(learner, [correctionOf(notice('spam'))]);
  expect(learner.judge(exampleOf(notice('spam'))).verdict).toBe('unsure');
});

describe('forgeries', () => {
  const arriving = (authentication, fields = {}) =>
    exampleOf(notice('good', fields), 'a', { authentication });
  const lookAlikeSender = { fromAddress: 'notices@bank-secure.example' };

  test.each([
    ['fail', {}],
    ['none', {}],
    ['pass', lookAlikeSender],
  ])("reporting one (%s) leaves the bank's authenticated notice good", (authentication, fields) => {
    const learner = established();
    teach(learner, [arriving('pass')]);
    teach(learner, [correctionOf(notice('spam', fields), { authentication })]);
    expect(learner.judge(arriving('pass')).verdict).toBe('good');
    expect(learner.judge(arriving(authentication, fields)).verdict).toBe('spam');
  });

  test("reporting one does not junk the bank's first authenticated notice", () => {
    const learner = established();
    teach(learner, [correctionOf(notice('spam'), { authentication: 'fail' })]);
    expect(learner.judge(arriving('pass')).verdict).not.toBe('spam');
  });

  test('marking the real notice good vouches for no forgery', () => {
    const learner = established();
    teach(learner, [correctionOf(notice('spam'), { authentication: 'fail' })]);
    teach(learner, [correctionOf(notice('good'), { authentication: 'pass' })]);
    expect(learner.judge(arriving('fail')).verdict).toBe('spam');
    expect(learner.judge(arriving('pass')).verdict).toBe('good');
  });

  test('a sender with a clean record is not called spam until one of its messages is', () => {
    const learner = established();
    teach(learner, [arriving('pass'), arriving('pass')]);
    const { text, subject, headers } = JSON.parse(withLabel(mail, 'spam')[0].digest);
    const spammy = () => arriving('pass', { text, subject, headers });
    expect(learner.judge(spammy())).toMatchObject({ verdict: 'unsure', override: 'known-sender' });
    teach(learner, [{ ...spammy(), label: 'spam', source: 'client' }]);
    expect(learner.judge(spammy()).verdict).toBe('spam');
  });

  test('a spammer gains nothing by authenticating a new domain', () => {
    const learner = established();
    teach(learner, [correctionOf(notice('spam', lookAlikeSender), { authentication: 'pass' })]);
    expect(learner.judge(arriving('pass', { fromAddress: 'notices@bank-login.example' })).verdict).toBe(
      'spam',
    );
  });
});
