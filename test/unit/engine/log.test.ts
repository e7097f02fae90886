import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLog } from '../../../main/engine/log.ts';
import { scratchFolder } from '../../support/command-line.ts';

test("an error's words stay out of the log, and its place goes in", () => {
  const home = scratchFolder();
  openLog(home)('sync failed', { account: 1 }, new Error('Cannot parse "Dear reader, see secret.js:12"'));
  const line = readFileSync(join(home, 'mailsift.log'), 'utf8');
  expect(JSON.parse(line)).toMatchObject({
    account: 1,
    problem: 'unexpected',
    frames: expect.arrayContaining([expect.stringMatching(/^log\.test\.ts:/)]),
  });
  expect(line).not.toMatch(/reader|secret/);
});

test('the log rotates, keeping two bounded files', () => {
  const home = scratchFolder();
  const log = openLog(home);
  for (let count = 0; count < 400; count++) log('x'.repeat(10_000), { count });
  expect(readdirSync(home).sort()).toEqual(['mailsift.log', 'mailsift.log.1']);
  for (const name of readdirSync(home)) expect(statSync(join(home, name)).size).toBeLessThan(1_100_000);
});
