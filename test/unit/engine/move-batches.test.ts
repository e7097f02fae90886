import { expect, test } from 'vitest';
import { moveBatchesOf } from '../../../main/engine/mailbox/move-batches.ts';

test('batches of moves grow while the server is quick, and leave nothing out', () => {
  const items = Array.from({ length: 2500 }, (_, at) => at);
  const [durations, batches] = [[100, 100, 100, 9000, 100, 100], []];
  let time = 0;
  for (const batch of moveBatchesOf(items, () => time)) time += durations[batches.push(batch) - 1];
  expect(batches.map(({ length }) => length)).toEqual([200, 400, 600, 600, 200, 400, 100]);
  expect(batches.flat()).toEqual(items);
});
