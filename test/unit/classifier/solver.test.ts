import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dot, trainLinearSvm } from '../../../main/classifier/linear-svm.ts';
import { fitOdds, logOdds } from '../../../main/classifier/odds.ts';
import { rankingError } from '../../../main/classifier/ranking.ts';

test.each(['hinge', 'squared-hinge'])(
  'with the %s loss, the primal and dual objectives meet',
  async (loss) => {
    const example = fc.record({
      values: fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 4, maxLength: 4 }),
      sign: fc.constantFrom(1, -1),
      cost: fc.constantFrom(0, 0.1, 1),
    });
    await fc.assert(
      fc.property(fc.array(example, { maxLength: 30 }), (examples) => {
        const rows = examples.map(({ values }) => ({
          indices: Int32Array.of(0, 1, 2, 3),
          values: Float64Array.from(values),
        }));
        const [signs, costs] = ['sign', 'cost'].map((field) => examples.map((one) => one[field]));
        const options = { loss, tolerance: 1e-6, maxPasses: 1e6 };
        const { weights, alphas } = trainLinearSvm({ rows, signs, costs, dimensions: 4 }, options);
        let gap = weights.reduce((sum, weight) => sum + weight ** 2, 0);
        rows.forEach((row, at) => {
          const slack = Math.max(0, 1 - signs[at] * dot(weights, row));
          if (loss === 'hinge' || costs[at] === 0) gap += costs[at] * slack - alphas[at];
          else gap += costs[at] * slack ** 2 - alphas[at] + alphas[at] ** 2 / (4 * costs[at]);
        });
        expect(gap).toBeCloseTo(0, 3);
      }),
      { seed: 1 },
    );
  },
);

test('the ranking error is the share of pairs in the wrong order', async () => {
  const scores = fc.array(fc.nat(5), { minLength: 1 });
  await fc.assert(
    fc.property(scores, scores, (spam, good) => {
      const wrong = spam.flatMap((s) => good.map((g) => (Math.sign(g - s) + 1) / 2)).reduce((a, b) => a + b);
      const all = [...spam, ...good];
      expect(
        rankingError(
          all,
          all.map((_, at) => at < spam.length),
        ),
      ).toBeCloseTo(wrong / spam.length / good.length);
    }),
    { seed: 1 },
  );
});

test('the fitted curve gives the odds that were seen', () => {
  const repeated = (counts) => counts.flatMap(([value, count]) => Array(count).fill(value));
  const odds = fitOdds(
    repeated([
      [1, 10_000],
      [0, 10_000],
    ]),
    repeated([
      [1, 9000],
      [-1, 1000],
      [1, 2000],
      [-1, 8000],
    ]),
  );
  expect(logOdds(odds, 1)).toBeCloseTo(Math.log(9), 2);
  expect(logOdds(odds, 0)).toBeCloseTo(Math.log(1 / 4), 2);
  expect(fitOdds([0, 0], [1, -1])).toEqual({ slope: 0, shift: 0 });
});
