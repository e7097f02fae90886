import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { costOf, untrained } from '../../../main/classifier/example.ts';
import { count, emptyCounts } from '../../../main/classifier/feature-counts.ts';
import * as shared from '../../../main/classifier/shared-svm.ts';
import { SECTION, SECTION_COUNT } from '../../../shared/features.ts';

// The model as docs/learning.md states it, written out as a kernel.
const LENGTHS = [0.5, 1, 0.4, 1.2, 0.45, 1, 0.35, 0.2].map((length) => length / Math.sqrt(3));
const [BIAS, OWN, SHORTNESS] = [0.4, 0.6, 4];

function kernel({ table, members }, one, other) {
  const scaleOf = (slots) => slots.reduce((sum, slot) => sum + table[2 * slot + 1], 0);
  const together = members.get(one.task).relevance * members.get(other.task).relevance;
  return LENGTHS.reduce((sum, length, section) => {
    const [a, b] = [one.sections[section], other.sections[section]];
    const norms = Math.sqrt((scaleOf(a) + SHORTNESS) * (scaleOf(b) + SHORTNESS));
    const own = one.task === other.task && section <= SECTION.sender ? OWN : 0;
    return sum + ((together + own) * length ** 2 * scaleOf(a.filter((slot) => b.includes(slot)))) / norms;
  }, together * BIAS);
}

function exampleOf({ choices, ...fields }) {
  const sections = choices.map((slots, section) => slots.map((slot) => 10 * section + slot));
  const ends = sections.map((_, at) => SECTION_COUNT + sections.slice(0, at + 1).flat().length);
  return {
    ...untrained(),
    ...fields,
    script: '',
    sections,
    features: Int32Array.from([...ends, ...sections.flat()]),
  };
}

const examples = fc.array(
  fc.record({
    choices: fc.array(fc.uniqueArray(fc.nat(5)), { minLength: SECTION_COUNT, maxLength: SECTION_COUNT }),
    task: fc.constantFrom('a', 'b', 'c'),
    sign: fc.constantFrom(1, -1),
    source: fc.constantFrom('folder', 'client', 'correction'),
  }),
  { minLength: 5, maxLength: 25 },
);

test('the shared SVM reaches the optimum of the multitask problem, and again after a change of relevance', async () => {
  await fc.assert(
    fc.property(examples, (drawn) => {
      const [svm, counts, all] = [shared.emptySvm(), emptyCounts(), drawn.map(exampleOf)];
      for (const [task, relevance] of Object.entries({ a: 1, b: 0.8, c: 0.6 })) {
        svm.members.set(task, { relevance, own: shared.ownWeights() });
      }
      for (const example of all) count(counts, example, 1);
      shared.rescale(svm, counts, all);

      function expectOptimum() {
        // One call stops at a loose tolerance, and each further call makes at least one more pass.
        for (let call = 0; call < 200; call++) shared.optimise(svm, all, 5);
        for (const example of all) {
          const score = all.reduce((sum, one) => sum + one.sign * one.alpha * kernel(svm, one, example), 0);
          expect(shared.scoreExample(svm, example)).toBeCloseTo(score, 3);
          const ownPull = example.sign * example.alpha * kernel(svm, example, example);
          expect(shared.scoreWithoutSelf(svm, example)).toBeCloseTo(score - ownPull, 3);
          // The Karush-Kuhn-Tucker condition of the squared hinge.
          expect(example.alpha / (2 * costOf(example))).toBeCloseTo(Math.max(0, 1 - example.sign * score), 2);
        }
      }
      expectOptimum();
      const moved = all.filter(({ task }) => task === 'b');
      shared.reseat(svm, 'b', { relevance: 0.3, own: shared.ownWeights() }, moved);
      expectOptimum();
    }),
    { seed: 1, numRuns: 12 },
  );
});
