import { getHeapStatistics } from 'node:v8';
import { expect, test } from 'vitest';
import { idleMemoryReleaser } from '../../../main/engine/idle-memory.ts';

const megabytes = () => getHeapStatistics().total_physical_size / 1e6;

test('what a burst took is handed back once nothing has happened for a while', async () => {
  let activity = 'before';
  const release = idleMemoryReleaser(() => activity);
  const burst = Array.from({ length: 2_000_000 }, (_, at) => ({ at, also: [at] }));
  const atPeak = megabytes();
  burst.length = 0;
  activity = 'after';
  await release();
  await release();
  expect(megabytes()).toBeLessThan(atPeak - 40);
});
