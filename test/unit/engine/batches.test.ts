import { setImmediate as nextTurn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlapping } from '../../../main/engine/batches.ts';

test('overlapping work keeps its order and its limit, and leaves nothing running when it fails', async () => {
  const job = fc.record({ turns: fc.nat(4), fails: fc.nat(9).map((draw) => draw === 0) });
  await fc.assert(
    fc.asyncProperty(fc.array(job), fc.integer({ min: 1, max: 5 }), async (jobs, atOnce) => {
      let [running, most] = [0, 0];
      async function work(place) {
        most = Math.max(most, ++running);
        for (let turn = 0; turn <= jobs[place].turns; turn++) await nextTurn();
        running--;
        if (jobs[place].fails) throw new Error(`${place}`);
        return place;
      }
      const results = [];
      try {
        for await (const result of overlapping(jobs.keys(), atOnce, work)) results.push(result);
      } catch (error) {
        results.push(error.message);
      }
      const failure = jobs.findIndex(({ fails }) => fails);
      const places = [...jobs.keys()];
      expect(results).toEqual(failure < 0 ? places : [...places.slice(0, failure), `${failure}`]);
      expect([running, most]).toEqual([0, Math.min(atOnce, jobs.length)]);
    }),
    { seed: 7 },
  );
});
