import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { withAccountLock } from '../../../main/engine/mailbox/account-lock.ts';
import { scratchFolder } from '../../support/command-line.ts';
import { WRITES } from '../../support/imap-proxy.ts';
import { runCli, startCli } from '../../support/launch.ts';
import { letter, startMailsift, startServer, until } from '../../support/syncing.ts';
import { checkAndClear, prepare, SERVER_KINDS, setUp } from '../../support/three-moves.ts';

const KILLS = Number(process.env.MAILSIFT_KILLS ?? 4);

async function start(kind) {
  const mailsift = await startMailsift();
  onTestFinished(mailsift.stop);
  return { mailsift, home: mailsift.home, ...(await setUp(mailsift, kind)) };
}

test.for(SERVER_KINDS)(
  'the command line killed at random loses and doubles nothing: %s',
  { timeout: 120_000 + KILLS * 20_000 },
  async (kind) => {
    const { mailsift, home, server, account } = await start(kind);
    const moment = fc.record({ anyCommand: fc.nat(24), write: fc.nat(5), delay: fc.nat(6) });
    const moments = await fc.sample(moment, {
      seed: SERVER_KINDS.indexOf(kind),
      numRuns: KILLS,
      unbiased: true,
    });
    for (const [round, { anyCommand, write, delay }] of moments.entries()) {
      await prepare(mailsift, account, round);
      await server.cutAll();
      const { child, result } = await startCli(['sync'], { home });
      const writesOnly = round % 4 > 0;
      let toGo = writesOnly ? write : anyCommand;
      server.intercept = (command) => {
        // The last chance, should the moment never come.
        if (command === 'LOGOUT') child.kill('SIGKILL');
        if ((!writesOnly || WRITES.test(command)) && toGo-- === 0)
          void sleep(delay).then(() => child.kill('SIGKILL'));
      };
      expect((await result).signal).toBe('SIGKILL');
      server.reset();
      await server.cutAll();
      await account.sync();
      await checkAndClear(server, account, round);
    }
  },
);

test('a first sync that is killed again and again still stores and learns each message once', async () => {
  const [mailsift, server] = await Promise.all([startMailsift(), startServer('full')]);
  onTestFinished(() => mailsift.stop().then(server.stop));
  const account = await mailsift.connect(server);
  const subjects = (folder) => Array.from({ length: 600 }, (_, index) => `${folder} ${index}`);
  for (const folder of ['INBOX', 'Junk']) server.fill(account.user, folder, subjects(folder).map(letter));
  for (let toGo of [1, 2]) {
    const { child, result } = await startCli(['sync'], { home: mailsift.home });
    server.intercept = (command) => void (command.includes('BODY') && toGo-- === 0 && child.kill('SIGKILL'));
    expect((await result).signal).toBe('SIGKILL');
  }
  server.reset();
  await account.sync();
  await account.expectInStep();
  expect(mailsift.query('SELECT label, count(*) AS count FROM examples GROUP BY label')).toEqual([
    { label: 'good', count: 600 },
    { label: 'spam', count: 600 },
  ]);
});

test('a watching process and two syncs on one data folder move each message once', async () => {
  const { mailsift, home, server, account } = await start('uidplus');
  const subjects = Array.from({ length: 20 }, (_, index) => `spam ${index}`);
  // The first to copy keeps the others waiting until all three are at work.
  server.intercept = async (command) => {
    if (command.startsWith('UID COPY')) await until(() => server.connections.size).toBeGreaterThanOrEqual(3);
    if (command.startsWith('UID COPY')) server.reset();
  };
  server.fill(account.user, 'INBOX', subjects.map(letter));
  mailsift.engine.watch({ indexForSearch: false });
  const results = await Promise.all([runCli(['sync'], { home }), runCli(['sync'], { home })]);

  expect(results.map(({ code }) => code)).toEqual([0, 0]);
  await until(() => account.subjects('INBOX')).toEqual([]);
  expect((await account.subjects('Junk')).sort()).toEqual(subjects.sort());
  expect((await account.log()).map(({ subject }) => subject).sort()).toEqual(subjects);
});

test('a lock that is held in long turns lets a waiting process in between them', async () => {
  const home = scratchFolder();
  const turns = [];
  const turn = (name, ms) =>
    withAccountLock(home, 1, undefined, () => sleep(ms).then(() => turns.push(name)));
  await Promise.all([turn('first sync', 2100).then(() => turn('first sync', 0)), turn('correction', 0)]);
  expect(turns).toEqual(['first sync', 'correction', 'first sync']);
});

test("an account's lock dies with the process that held it", async () => {
  const { home, server, account } = await start('uidplus');
  await account.deliver('INBOX', 'spam');
  const copied = Promise.withResolvers();
  server.intercept = (command) =>
    /^UID STORE.*Deleted/.test(command) ? (copied.resolve(), 'stall') : undefined;
  const { child } = await startCli(['sync'], { home });
  await copied.promise;
  server.reset();

  const waiting = account.sync();
  // Another connection's round trips take longer than an unhindered sync would take to begin.
  expect(await account.subjects('Junk')).toEqual(['spam']);
  expect(server.commands).toEqual([]);
  child.kill('SIGKILL');
  await waiting;
  expect([await account.subjects('INBOX'), await account.subjects('Junk')]).toEqual([[], ['spam']]);
});
