import { beforeAll, expect, test } from 'vitest';
import { labelledMail } from '../../support/learning-mail.ts';
import { exampleOf, flipped, sorting, synced, teach, withLabel } from '../../support/learning-trials.ts';

let mail;
beforeAll(async () => (mail = await labelledMail(1100)));

const established = () => synced(mail.slice(0, 400));
const movedShare = (learner) => sorting(learner, mail.slice(800)).spam.spam;

function misfiled(label, count, fields) {
  return withLabel(mail.slice(400, 800), label)
    .slice(0, count)
    .map((one) => exampleOf(flipped(one), 'a', fields));
}

/** Teaches examples `size` at a time, and counts those that end up doubted. */
function doubtedOf(learner, examples, size) {
  for (let at = 0; at < examples.length; at += size) teach(learner, examples.slice(at, at + size));
  const learnt = learner.wholeModel().tasks.get('a').examples;
  return examples.filter(({ key }) => learnt.get(key).doubted).length;
}

test.each([1, 3, 21])('spam that is read and left, %i at a time, is doubted and spoils nothing', (size) => {
  const learner = established();
  const before = movedShare(learner);
  expect(doubtedOf(learner, misfiled('spam', 21, { source: 'kept' }), size)).toBeGreaterThanOrEqual(16);
  expect(movedShare(learner)).toBeGreaterThan(before - 0.08);
});

test('right labels that come one at a time are believed', () => {
  const examples = mail.slice(400, 800).map((one) => exampleOf(one, 'a', { source: 'kept' }));
  expect(doubtedOf(established(), examples, 1)).toBeLessThanOrEqual(1);
});

test.each(['spam', 'good'])('a few moves of %s mail are believed, and a great many are doubted', (label) => {
  expect(doubtedOf(established(), misfiled(label, 8, { source: 'client' }), 2)).toBe(0);
  for (const size of [4, 40]) {
    expect(doubtedOf(established(), misfiled(label, 40, { source: 'client' }), size)).toBeGreaterThan(32);
  }
});

test('a correction is never doubted', () => {
  const learner = established();
  const corrections = misfiled('spam', 30, { source: 'correction' });
  doubtedOf(learner, corrections, 30);
  synced(mail.slice(800), 'a', learner);
  expect(doubtedOf(learner, corrections, 30)).toBe(0);
});

test('doubted mail gives its sender no clean record', () => {
  const learner = established();
  const signed = misfiled('spam', 60, { source: 'kept', authentication: 'pass' }).map((example) => ({
    ...example,
    digest: JSON.stringify({ ...JSON.parse(example.digest), fromAddress: 'offers@deals.example' }),
  }));
  const plain = signed.filter((example) => learner.judge(example).score > 0.9);
  const next = plain.pop();
  expect(plain.length).toBeGreaterThanOrEqual(4);
  expect(doubtedOf(learner, plain, 4)).toBe(plain.length);
  expect(learner.judge(next)).toMatchObject({ verdict: 'spam', override: null });
});

test('spam that is learnt a little at a time, with no good mail beside it, gets no good mail moved', () => {
  const [good, spam] = ['good', 'spam'].map((label) => withLabel(mail, label));
  const learner = synced([...good.slice(0, 200), ...spam.slice(0, 5)]);
  for (let at = 5; at < 125; at += 4) {
    teach(
      learner,
      spam.slice(at, at + 4).map((message) => exampleOf(message, 'a', { source: 'kept' })),
    );
  }
  const later = sorting(learner, [...good.slice(200), ...spam.slice(125)]);
  expect(later.good.spam).toBeLessThan(0.005);
  expect(later.spam.spam).toBeGreaterThan(0.5);
});
