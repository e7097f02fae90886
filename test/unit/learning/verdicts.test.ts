import { beforeAll, describe, expect, test } from 'vitest';
import { seededRandom } from '../../../main/classifier/random.ts';
import { rankingError } from '../../../main/classifier/ranking.ts';
import { LocalLearner } from '../../../main/engine/learner/local-learner.ts';
import { composed, labelledMail } from '../../support/learning-mail.ts';
import {
  dirtySync,
  exampleOf,
  onlineError,
  shares,
  sorting,
  synced,
  teach,
  withLabel,
} from '../../support/learning-trials.ts';

let history;
let arrivals;
beforeAll(async () => {
  const mail = await labelledMail(2600);
  [history, arrivals] = [mail.slice(0, 1600), mail.slice(1600)];
});

describe('after a first sync', () => {
  test('most spam moves and hardly any good mail does, and caution shifts the balance', () => {
    const learner = synced(history);
    const [careful, normal, eager] = ['careful', 'normal', 'eager'].map((caution) => {
      learner.configure({ caution, sharing: true });
      return sorting(learner, arrivals);
    });
    expect(normal.spam.spam).toBeGreaterThan(0.8);
    expect(normal.good.spam).toBeLessThanOrEqual(0.003);
    expect(normal.good.unsure).toBeLessThan(0.03);
    expect(careful.spam.spam).toBeLessThan(normal.spam.spam);
    expect(eager.spam.spam).toBeGreaterThan(normal.spam.spam);
  });

  test('a mailbox of 100 messages already catches the plainer spam', () => {
    const { spam, good } = sorting(synced(history.slice(0, 100)), arrivals);
    expect(spam.spam).toBeGreaterThan(0.4);
    expect(good.spam).toBeLessThanOrEqual(0.005);
  });

  test('spam in the Inbox is found, and does not stop new spam being caught', () => {
    const { learner, misfiled, rightlyFiled } = dirtySync(history, 'spam', 0.3);
    expect(misfiled.good).toBeLessThanOrEqual(0.1);
    expect(rightlyFiled.good).toBeGreaterThanOrEqual(0.97);
    expect(sorting(learner, arrivals).spam.spam).toBeGreaterThan(0.8);
  });

  test('spam is found in a last stretch of the Inbox that is read after all of Junk', () => {
    const learner = synced(history.slice(0, 1000));
    const [spam, good] = ['spam', 'good'].map((label) => withLabel(history.slice(1000, 1300), label));
    const misfiled = spam.map((one) => exampleOf({ ...one, label: 'good' }));
    teach(learner, [...misfiled, ...good.map((one) => exampleOf(one))]);
    expect(shares(learner, misfiled).good).toBeLessThanOrEqual(0.1);
    expect(sorting(learner, arrivals).spam.spam).toBeGreaterThan(0.75);
  });

  test('good mail in Junk is found, and does not get new good mail moved', () => {
    const { learner, misfiled, rightlyFiled } = dirtySync(history, 'good', 0.3);
    expect(misfiled.good).toBeGreaterThanOrEqual(0.9);
    expect(rightlyFiled.spam).toBeGreaterThan(0.9);
    expect(sorting(learner, arrivals).good.spam).toBeLessThanOrEqual(0.005);
  });

  test.each([600, 1])('scores of examples learnt %i at a time owe nothing to their own labels', (size) => {
    const random = seededRandom(7);
    const examples = history
      .slice(0, 600)
      .map((one) => exampleOf({ ...one, label: random() < 0.5 ? 'spam' : 'good' }));
    const learner = new LocalLearner();
    for (let at = 0; at < examples.length; at += size) teach(learner, examples.slice(at, at + size));
    const error = rankingError(
      examples.map((example) => learner.judge(example).score),
      examples.map(({ label }) => label === 'spam'),
    );
    expect(Math.abs(error - 0.5)).toBeLessThan(0.12);
  });
});

describe('with little to learn from', () => {
  test('nothing is known at first', () => {
    expect(new LocalLearner().judge(exampleOf(history[0]))).toEqual({
      score: 0,
      verdict: 'unsure',
      override: 'too-little-learnt',
    });
  });

  test.each([0, 5])('with %i spam examples nothing moves, and it asks about the likeliest spam', (count) => {
    const learner = synced([
      ...withLabel(history, 'good').slice(0, 300),
      ...withLabel(history, 'spam').slice(0, count),
    ]);
    const { spam, good } = sorting(learner, arrivals);
    expect(learner.status('a')).toMatchObject({ spamExamples: count, spamNeeded: 10 - count, goodNeeded: 0 });
    expect(spam.spam + good.spam).toBe(0);
    expect(good.unsure).toBeLessThan(0.2);
    expect(spam.unsure).toBeGreaterThan(0.5);
  });

  test('a full Junk folder beside an empty Inbox moves nothing', () => {
    const learner = synced(withLabel(history, 'spam').slice(0, 200));
    expect(learner.status('a').goodNeeded).toBe(20);
    expect(sorting(learner, arrivals).good.unsure).toBe(1);
  });
});

describe.each(['chinese', 'german'])('when the only %s examples are spam', (language) => {
  const spam = composed(`${language}Spam`, 'spam', 80);
  const good = composed(`${language}Good`, 'good', 60);

  test('good mail in that language is not moved', () => {
    const learner = synced([...history.slice(0, 600), ...spam]);
    expect(
      shares(
        learner,
        good.map((one) => exampleOf(one)),
      ).spam,
    ).toBe(0);
    expect(learner.judge(exampleOf(spam[0]))).toMatchObject({ verdict: 'unsure', override: 'unfamiliar' });
  });

  test('its spam moves once there is good mail to tell it from', () => {
    const learner = synced([...history.slice(0, 600), ...spam.slice(0, 60), ...good.slice(0, 40)]);
    const sorted = sorting(learner, [...spam.slice(60), ...good.slice(40)]);
    expect(sorted.good.good).toBe(1);
    expect(sorted.spam.spam).toBeGreaterThan(0.5);
  });
});

describe('a bounded training set', () => {
  test('drops the easy examples, and keeps corrections and the newest', () => {
    const learner = new LocalLearner(500);
    const examples = history.map((one, at) => exampleOf(one, 'a', at < 20 ? { source: 'correction' } : {}));
    const dropped = new Set(teach(learner, examples).map(({ key }) => key));
    const { spamExamples, goodExamples } = learner.status('a');
    expect(spamExamples + goodExamples).toBe(examples.length - dropped.size);
    expect(spamExamples + goodExamples).toBeLessThanOrEqual(500);
    expect([...examples.slice(0, 20), ...examples.slice(-20)].filter(({ key }) => dropped.has(key))).toEqual(
      [],
    );
    const whole = sorting(synced(history), arrivals);
    expect(sorting(learner, arrivals).spam.spam).toBeGreaterThan(whole.spam.spam - 0.03);
  });

  test('costs under a fifth more error at a quarter of the mail', () => {
    const [bounded, whole] = [400, Infinity].map((capacity) =>
      onlineError(new LocalLearner(capacity), history, 500, 'a'),
    );
    expect(bounded).toBeLessThan(1.2 * whole);
  });
});
