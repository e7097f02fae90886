import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { measure } from '../../../main/lab/metrics.ts';

const spam = (...scores) => scores.map((score) => ({ label: 'spam', score }));
const good = (...scores) => scores.map((score) => ({ label: 'good', score }));
// Few distinct values, so that ties are common.
const score = fc.oneof(fc.constantFrom(-1, -0, 0, 0.5, 1), fc.double({ min: -2, max: 2, noNaN: true }));
const scores = fc.array(score, { minLength: 1, maxLength: 40 });
const share = (items, holds) => (100 * items.filter(holds).length) / items.length;

test('gives the figures of a case worked on paper', () => {
  expect(measure([...spam(2, 1, 0, -2), ...good(1, -1, -3, -4, -5, -6)])).toEqual({
    spam: { messages: 4, precision: 200 / 3, recall: 50, accuracy: 70 },
    ham: { messages: 6, precision: 500 / 7, recall: 500 / 6, accuracy: 70 },
    rankingError: expect.closeTo(350 / 24, 10),
    spamMissed: 75,
  });
});

test('the ranking error equals a count over every pair, with ties as half', async () => {
  const property = fc.property(scores, scores, (spamScores, goodScores) => {
    const pairs = spamScores.flatMap((s) => goodScores.map((g) => [s, g]));
    const expected = share(pairs, ([s, g]) => s < g) + share(pairs, ([s, g]) => s === g) / 2;
    expect(measure([...good(...goodScores), ...spam(...spamScores)]).rankingError).toBeCloseTo(expected, 9);
  });
  await fc.assert(property, { seed: 1 });
});

test('the spam missed is the least over all thresholds that flag at most 0.1% of good mail', async () => {
  const padding = fc.constantFrom(0, 970, 999, 1980, 3000);
  const property = fc.property(scores, scores, padding, (spamScores, nearSpam, farBelow) => {
    const goodScores = [...nearSpam, ...Array(farBelow).fill(-9)];
    const missed = [...new Set([...spamScores, ...goodScores])]
      .filter((threshold) => goodScores.filter((g) => g > threshold).length * 1000 <= goodScores.length)
      .map((threshold) => share(spamScores, (s) => s <= threshold));
    expect(measure([...spam(...spamScores), ...good(...goodScores)]).spamMissed).toBe(Math.min(...missed));
  });
  await fc.assert(property, { seed: 2 });
});

test('a filter that knows nothing ranks by chance and catches nothing', () => {
  expect(measure([...spam(0, 0), ...good(0, 0, 0)])).toMatchObject({
    spam: { precision: null, recall: 0 },
    rankingError: 50,
    spamMissed: 100,
  });
});

test('a rate with nothing to divide by is null', () => {
  const nothing = { messages: 0, precision: null, recall: null };
  expect(measure(spam(1))).toMatchObject({ ham: nothing, rankingError: null, spamMissed: null });
  expect(measure(good(-1))).toMatchObject({ spam: nothing, rankingError: null, spamMissed: null });
  expect(measure([]).spam.accuracy).toBeNull();
});
