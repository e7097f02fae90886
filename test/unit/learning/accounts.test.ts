import { beforeAll, describe, expect, test } from 'vitest';
import { composed, labelledMail } from '../../support/learning-mail.ts';
import {
  exampleOf,
  flipped,
  newAccountErrors,
  shares,
  sorting,
  synced,
  teach,
} from '../../support/learning-trials.ts';

let mail;
beforeAll(async () => (mail = await labelledMail(1500)));

const scoresOf = (learner, task) => mail.slice(1400).map((one) => learner.judge(exampleOf(one, task)).score);

test('a new account gains from one that agrees, and loses nothing to its opposite', () => {
  const { alone, agreeing, opposed } = newAccountErrors(mail.slice(320), mail);
  expect(alone).toBeGreaterThan(0);
  expect(agreeing).toBeLessThan(alone / 4);
  expect(opposed).toBeLessThan(alone * 1.1);
});

test('a contrary account is kept apart even when it is the largest', () => {
  const learner = synced(mail.slice(0, 500).map(flipped), 'contrary');
  synced(mail.slice(500, 800), 'a', learner);
  synced(mail.slice(800, 1100), 'b', learner);
  const { relevance } = learner.status('a');
  expect(relevance.contrary).toBe(0);
  expect(relevance.b).toBeGreaterThan(0.6);
  expect(sorting(learner, mail.slice(1100), 'b').spam.good).toBeLessThan(0.05);
  expect(sorting(learner, mail.slice(1100), 'contrary').good.good).toBeLessThan(0.05);
});

test('an account counts for less the more of its labels the others would dispute', () => {
  const relevanceWith = (everyNth) => {
    const own = mail.slice(800, 1100).map((one, at) => ((at + 1) % everyNth ? one : flipped(one)));
    return synced(own, 'b', synced(mail.slice(0, 800))).status('b').relevance.a;
  };
  const [agreeing, wavering, erratic] = [Infinity, 12, 4].map(relevanceWith);
  expect(agreeing).toBeGreaterThan(wavering + 0.05);
  expect(wavering).toBeGreaterThan(erratic + 0.05);
  // Labels that the others predict no better than a coin would give 1 / (1 + ln 2).
  expect(erratic).toBeGreaterThan(1 / (1 + Math.LN2));
  expect(agreeing).toBeLessThan(1);
});

test('accounts that disagree about a newsletter each get their way, and still share the rest', () => {
  const issues = composed('gardening', 'good', 30, { fromAddress: 'news@allotment.example' });
  const learner = synced([...mail.slice(0, 1000), ...issues.slice(0, 15)], 'likes');
  synced(mail.slice(1000, 1040), 'dislikes', learner);
  for (const issue of issues.slice(15, 20))
    teach(learner, [exampleOf(flipped(issue), 'dislikes', { source: 'correction' })]);

  const later = (task) =>
    shares(
      learner,
      issues.slice(20).map((issue) => exampleOf(issue, task)),
    );
  expect(later('likes').good).toBe(1);
  expect(later('dislikes').spam).toBe(1);
  expect(learner.status('dislikes').relevance.likes).toBeGreaterThan(0.5);
  expect(sorting(learner, mail.slice(1100), 'dislikes').spam.spam).toBeGreaterThan(0.6);
});

test('an account with no examples is judged by the others, and says so', () => {
  const learner = synced(mail.slice(0, 600));
  expect(sorting(learner, mail.slice(1100), 'new').spam.spam).toBeGreaterThan(0.6);
  expect(learner.explain([exampleOf(mail[1100], 'new')])[0].fromOtherAccounts).toBe(1);
  expect(learner.explain([exampleOf(mail[1100], 'a')])[0].fromOtherAccounts).toBe(0);
});

describe('beside a larger account', () => {
  const pair = () => synced(mail.slice(0, 100), 'small', synced(mail.slice(100, 700), 'large'));

  test("most of a small account's evidence comes from it", () => {
    const learner = pair();
    const share = (task) => learner.explain([exampleOf(mail[1200], task)])[0].fromOtherAccounts;
    expect(share('small')).toBeGreaterThan(0.5);
    expect(share('large')).toBeLessThan(0.5);
  });

  test('other accounts are named only where they changed the verdict', () => {
    const learner = synced(mail.slice(0, 12), 'tiny', pair());
    const swayed = (task) => {
      const explained = learner.explain(mail.slice(1200, 1300).map((one) => exampleOf(one, task)));
      return explained.filter(({ swayedByOthers }) => swayedByOthers).length;
    };
    expect(swayed('large')).toBeLessThan(15);
    expect(swayed('tiny')).toBeGreaterThan(70);
  });

  test('turning sharing off leaves each with only its own examples, until it is turned on again', () => {
    const learner = pair();
    learner.configure({ caution: 'normal', sharing: false });
    expect(scoresOf(learner, 'small')).toEqual(scoresOf(synced(mail.slice(0, 100)), 'a'));
    expect(learner.status('small').relevance).toEqual({ large: 0 });
    expect(learner.judge(exampleOf(mail[0], 'new'))).toMatchObject({ score: 0, verdict: 'unsure' });
    learner.configure({ caution: 'normal', sharing: true });
    expect(learner.status('small').relevance.large).toBeGreaterThan(0.6);
  });
});
