import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { withLock } from '../../../build/launcher/lock.js';

const folder = mkdtempSync(join(tmpdir(), 'mailsift-lock-'));
const lock = join(folder, 'lock');
afterAll(() => rmSync(folder, { recursive: true }));

test('set-up runs one at a time', async () => {
  const steps = [];
  async function work() {
    steps.push('start');
    await sleep(20);
    steps.push('end');
  }
  await Promise.all([withLock(lock, work), withLock(lock, work)]);
  expect(steps).toEqual(['start', 'end', 'start', 'end']);
});

test('the lock of a process that died is taken over', async () => {
  writeFileSync(lock, String(spawnSync('true').pid));
  expect(await withLock(lock, async () => 'done')).toBe('done');
});

test('failed set-up releases the lock', async () => {
  await expect(withLock(lock, () => Promise.reject(new Error('no network')))).rejects.toThrow('no network');
  expect(existsSync(lock)).toBe(false);
});
