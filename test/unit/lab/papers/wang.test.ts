import { expect, test } from 'vitest';
import { mutualInformationZ, wordFrequencies } from '../../../../main/lab/papers/selection.ts';
import { termWeigher } from '../../../../main/lab/papers/term-weights.ts';
import { searchThreshold, trainWang } from '../../../../main/lab/papers/wang.ts';
import { accuracy, bag, madeUpMail, times } from './examples.ts';

const settings = { kernel: 'linear', weighting: 'tf-idf', selection: true, cost: 1, gamma: 1 };
const close = (values) => values.map((value) => expect.closeTo(value, 6));

test("a word's z is its standardised mutual information, in the class where that is higher", () => {
  const bags = [bag(true, [0, 2]), bag(true, [0, 2]), bag(false, [1, 2]), bag(false, [2])];
  // In units of ln 2, I is (1/2, 0, 0) for spam and (0, 1/4, 0) for good mail. No message holds word 3.
  const z = mutualInformationZ(wordFrequencies(bags, 4));
  expect([...z]).toEqual([...close([Math.SQRT2, Math.SQRT2, -Math.SQRT1_2]), -Infinity]);
});

test('weighs the selected words by TF or TF-IDF, at unit length', () => {
  const frequencies = wordFrequencies([bag(true, [0, 1, 2]), bag(false, [2])], 3);
  const counts = { indices: Int32Array.of(0, 1, 2), values: Float32Array.of(3, 9, 4) };
  const weigh = (weighting) => termWeigher(frequencies, Uint8Array.of(1, 0, 1), weighting)(counts);
  expect([...weigh('tf').indices]).toEqual([0, 2]);
  expect([...weigh('tf').values]).toEqual(close([0.6, 0.8]));
  const raw = [3 * Math.log(2.01), 4 * Math.log(1.01)];
  expect([...weigh('tf-idf').values]).toEqual(close(raw.map((value) => value / Math.hypot(...raw))));
});

test('the search steps down until the words that it needs are in, and no further', () => {
  const filler = Array.from({ length: 30 }, (_, at) => at + 2);
  const bags = [...times(60, bag(true, [0, ...filler])), ...times(60, bag(false, filler))];
  expect(searchThreshold(bags, 32, settings)).toBe(3);

  // Word 1 marks a smaller kind of spam, with a z of about 1.6.
  bags.push(...times(20, bag(true, [1, ...filler])));
  const threshold = searchThreshold(bags, 32, settings);
  const z = mutualInformationZ(wordFrequencies(bags, 32))[1];
  expect(threshold).toBeLessThan(z);
  expect(threshold).toBeGreaterThan(z - 0.5);
});

test.each([{}, { kernel: 'rbf' }, { weighting: 'tf' }, { selection: false }])(
  'sorts new mail with %j',
  (choice) => {
    const score = trainWang(madeUpMail(200), { ...settings, ...choice });
    expect(accuracy(score, madeUpMail(200, { seed: 2 }))).toBeGreaterThan(0.9);
  },
);

test('selection leaves out a word that tells nothing', () => {
  const scoresBy = (selection) => {
    const score = trainWang(madeUpMail(200, { noise: 0 }), { ...settings, selection });
    return [score(['offer1']), score(['offer1', 'word1'])];
  };
  expect(new Set(scoresBy(true)).size).toBe(1);
  expect(new Set(scoresBy(false)).size).toBe(2);
});
