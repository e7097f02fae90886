import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { batchesOf } from '../../../main/engine/batches.ts';
import { batchesFetched } from '../../../main/engine/mailbox/fetch-batches.ts';

const UIDS = Array.from({ length: 3100 }, (_, at) => 3100 - at);

/** Fetches from a server whose answers take these times in turn. */
async function fetched(times, bytes = 1) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const [commands, source] = [[], Buffer.alloc(bytes)];
  const fetch = async (uids) => {
    now += times[commands.push(uids.length) % times.length];
    return uids.toSorted((a, b) => a - b).map((uid) => ({ uid, source }));
  };
  const all = await Array.fromAsync(batchesFetched({ fetch }, UIDS, bytes));
  return { commands, batches: all.map(({ batch: [rows] }) => rows.map(({ uid }) => uid)) };
}

test('asks a quick server for more at once, but not a slow one, nor for large mail', async () => {
  expect((await fetched([100])).commands).toEqual([250, 1000, 1000, 850]);
  expect(Math.max(...(await fetched([900])).commands)).toBe(250);
  expect(Math.max(...(await fetched([100], 60_000)).commands)).toBe(250);
});

test('mail comes in the same batches however quick the link is', async () => {
  const expected = Array.from(batchesOf(UIDS, 250), (batch) => batch.toReversed().join());
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(2000), { minLength: 1 }), async (times) => {
      expect((await fetched(times)).batches.map(String)).toEqual(expected);
    }),
    { seed: 1, numRuns: 30 },
  );
});
