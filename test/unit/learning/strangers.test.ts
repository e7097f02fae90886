import { beforeAll, describe, expect, test } from 'vitest';
import { LocalLearner } from '../../../main/engine/learner/local-learner.ts';
import { todaysMail } from '../../../main/lab/today/today.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { exampleOf, shares, teach } from '../../support/learning-trials.ts';

const PAST = 650;
let mail;
beforeAll(async () => {
  mail = [];
  for (const { source, label, genre } of todaysMail({ seed: 4, heldOut: false })) {
    const { digest, summary } = await parseMail(source);
    const authentication = summary.claims[0].result;
    mail.push(exampleOf({ digest: JSON.stringify(digest), label }, 'a', { authentication, genre }));
  }
});

const later = (genre) => mail.slice(PAST).filter((message) => message.genre === genre);
const changed = (message, fields) => ({
  ...message,
  key: `other ${message.key}`,
  digest: JSON.stringify({ ...JSON.parse(message.digest), ...fields }),
});

function learnt(atATime = PAST) {
  const learner = new LocalLearner();
  for (let at = 0; at < PAST; at += atATime) teach(learner, mail.slice(at, at + atATime));
  return learner;
}

describe.each([PAST, 10])('after learning %i at a time', (atATime) => {
  let learner;
  beforeAll(() => void (learner = learnt(atATime)));

  test('good mail that reads like spam stays, while the usual spam moves', () => {
    const hard = later('good mail like spam');
    const { spam: usualThreshold } = learner.status('a').thresholds.normal;
    expect(hard.some((message) => learner.judge(message).score > usualThreshold)).toBe(true);
    expect(shares(learner, hard).spam).toBe(0);
    for (const genre of ['cold sales', 'phishing'])
      expect(shares(learner, later(genre)).spam).toBeGreaterThan(0.9);
  });

  test("new firms' receipts are good", () => {
    expect(shares(learner, later('new notices')).good).toBeGreaterThan(0.75);
  });

  test('the chance shown for good first contacts is mostly under a half', () => {
    const chances = learner.explain(later('good mail like spam')).map(({ probability }) => probability);
    expect(chances.filter((chance) => chance > 0.5).length).toBeLessThan(0.25 * chances.length);
  });
});

test('a receipt that fails authentication, or comes from a free-mail host, gets no allowance', () => {
  const learner = learnt();
  const goodShare = (messages) => shares(learner, messages).good;
  const notices = later('new notices');
  const { unsure } = learner.status('a').thresholds.normal;
  for (const forged of notices.map((message) => ({ ...message, authentication: 'fail' }))) {
    const { score, verdict } = learner.judge(forged);
    expect(verdict === 'good').toBe(score <= unsure);
  }
  const fromFreeMail = notices.map((message) => changed(message, { fromAddress: 'shop.x7q@gmail.com' }));
  expect(goodShare(fromFreeMail)).toBeLessThan(goodShare(notices));
});

test('a notice moves once the account has had spam like it, and stays again when that is unlearnt', () => {
  const learner = learnt();
  const notice = later('new notices').find(({ authentication }) => authentication === 'pass');
  const copies = [1, 2, 3, 4].map((n) => ({
    ...changed(notice, { fromAddress: `desk@throwaway${n}.example` }),
    key: `copy ${n}`,
    label: 'spam',
    source: 'client',
  }));
  teach(learner, copies);
  expect(learner.judge(notice).verdict).toBe('spam');
  expect(learner.spamLike(notice)).toEqual(copies.map((copy) => copy.key));
  teach(
    learner,
    copies.map((copy) => ({ ...copy, label: null })),
  );
  expect(learner.judge(notice).verdict).toBe('good');
  expect(learner.spamLike(notice)).toEqual([]);
});

test('a first contact is scored without the rest of its sender’s mail', () => {
  const { pools } = learnt().wholeModel();
  const firms = pools[0].examples.filter(
    ({ isFirstNotice, asStranger }) => isFirstNotice && asStranger !== null,
  );
  const rises = firms.map(({ asStranger, heldOut }) => asStranger - heldOut).sort((a, b) => a - b);
  expect(rises.length).toBeGreaterThan(5);
  expect(rises[rises.length >> 1]).toBeGreaterThan(0.1);
});

test("a new, authenticated address at a familiar firm is never called spam, but a free-mail host's is", () => {
  const learner = learnt();
  const regular = mail.find(
    ({ genre, authentication }) => genre === 'usual notices' && authentication === 'pass',
  );
  const domain = JSON.parse(regular.digest).fromAddress.split('@')[1];
  const pitch = later('cold sales').find(({ authentication }) => authentication === 'pass');
  const from = (fromAddress, authentication = 'pass') =>
    learner.judge({ ...changed(pitch, { fromAddress }), authentication });
  expect(from(`new@mail.${domain}`)).toMatchObject({ verdict: 'unsure', override: 'known-sender' });
  expect(from(`new@mail.${domain}`, 'none').verdict).toBe('spam');
  expect(from('new.x7q@gmail.com').verdict).toBe('spam');
});
