import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { DIST } from '../../../build/launcher/places.js';
import { DATABASE_FILE } from '../../../main/engine/data-folder.ts';
import { ELECTRON, ensureBuilt, runCli, startProgram } from '../../support/launch.ts';
import { letter, startMailsift } from '../../support/syncing.ts';
import { setUp } from '../../support/three-moves.ts';

async function start() {
  const mailsift = await startMailsift();
  onTestFinished(mailsift.stop);
  const { home } = mailsift;
  return { mailsift, home, database: join(home, DATABASE_FILE), ...(await setUp(mailsift, 'uidplus')) };
}

test('a disk that fills at any stage gives a clear message and loses no mail', async () => {
  const { mailsift, home, server, account } = await start();
  const subjects = Array.from({ length: 30 }, (_, index) => `spam ${index}`).sort();
  server.fill(account.user, 'INBOX', subjects.map(letter));
  await mailsift.engine.close();
  await ensureBuilt(['workers', 'cli']);
  // A limit on the size of files, in blocks of 512 bytes, makes writes fail as a full disk does.
  const syncWithin = (blocks) =>
    startProgram(
      'sh',
      ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ELECTRON, join(DIST, 'cli.js'), 'sync'],
      {
        home,
        env: { ELECTRON_RUN_AS_NODE: '1' },
      },
    ).result;

  let failures = 0;
  for (let blocks = 8; ; blocks *= 3, failures++) {
    const { code, stderr } = await syncWithin(blocks);
    if (code === 0) break;
    expect([code, stderr]).toEqual([1, expect.stringContaining('The disk is full')]);
    expect(stderr).not.toMatch(/\n\s+at /);
  }
  expect(failures).toBeGreaterThan(1);
  await mailsift.restart();
  await account.expectInStep();
  expect([await account.subjects('INBOX'), (await account.subjects('Junk')).sort()]).toEqual([[], subjects]);
});

test('crashed workers are replaced, and the model is rebuilt from the stored examples', async () => {
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on('worker', note);
  onTestFinished(() => void process.off('worker', note));
  const { mailsift, home, account } = await start();
  await account.deliver('INBOX', 'unwanted');
  await account.sync();
  await account.mark('unwanted', 'spam');
  await account.sync();
  const before = await mailsift.engine.modelStatus();

  expect(workers.length).toBeGreaterThanOrEqual(2);
  await Promise.all(workers.map((worker) => worker.terminate()));
  rmSync(join(home, 'model'), { recursive: true });
  await account.deliver('INBOX', 'spam');
  await account.sync();
  expect(await account.subjects('Junk')).toEqual(['unwanted', 'spam']);
  expect(await mailsift.engine.modelStatus()).toEqual(before);
});

test.for([
  ['its header is overwritten', (bytes) => bytes.fill(7, 0, 100)],
  ['its later pages are overwritten', (bytes) => bytes.fill(7, 8192 * 8)],
  ['it is cut short', (bytes) => bytes.subarray(0, 8192 * 3)],
])('a database is named as damaged, and kept, when %s', async ([, damage]) => {
  const { mailsift, home, database, account } = await start();
  await account.deliver('INBOX', 'spam');
  await mailsift.engine.close();
  const damaged = damage(readFileSync(database));
  writeFileSync(database, damaged);
  const { code, stderr } = await runCli(['sync'], { home });
  expect([code, stderr]).toEqual([1, expect.stringContaining('The database is damaged')]);
  expect(readFileSync(database).equals(damaged)).toBe(true);
  expect(await account.subjects('INBOX')).toEqual(['spam']);
});

test('a database from a newer Mailsift is refused and left as it is', async () => {
  const { mailsift, home, database } = await start();
  await mailsift.engine.close();
  new Sqlite(database).exec('PRAGMA user_version = 999').close();
  const before = readFileSync(database);
  const { code, stderr } = await runCli(['sync'], { home });
  expect([code, stderr]).toEqual([1, expect.stringContaining('update Mailsift')]);
  expect(readFileSync(database).equals(before)).toBe(true);
});
