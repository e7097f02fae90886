import { chmodSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandLine, scratchFolder } from '../../support/command-line.ts';
import { startDouble } from '../../support/providers/double.ts';
import { changesOnMove, imitate, noKeywords, wrongCopyUids } from '../../support/providers/quirks.ts';
import { sharedServers } from '../../support/shared-servers.ts';
import { BLOCKED_DOMAIN, letter } from '../../support/syncing.ts';

const start = sharedServers();
const TRANSFER = /^UID (COPY|MOVE)/;
const HOUR = 3_600_000;
const statesOf = async (account) => (await account.log()).map(({ state }) => state);

describe('a reply that is untrue', () => {
  test.for(['full', 'uidplus'])(
    'Yahoo: COPYUID pairs messages of one size and date wrongly: %s',
    async (kind) => {
      const { server, account, inboxAndJunk } = await start(kind);
      imitate(server, [wrongCopyUids]);
      const date = new Date(Date.now() + 5000);
      for (const subject of ['spam 1', 'spam 2', 'spam 3']) await account.deliver('INBOX', subject, { date });
      await account.sync();
      await account.expectInStep();
      await account.mark('spam 2', 'good');
      await account.sync();
      expect(await inboxAndJunk()).toEqual([['spam 2'], ['spam 1', 'spam 3']]);
    },
  );

  test.for(['full', 'uidplus'])(
    'a move that is confirmed and not made is not logged as done: %s',
    async (kind) => {
      const { account, answer, inboxAndJunk } = await start(kind, { Junk: ['junk'] });
      await account.deliver('INBOX', 'spam');
      answer(TRANSFER, 'OK [COPYUID 1 1 1] Done');
      await account.trySync();
      expect(await inboxAndJunk()).toEqual([['spam'], ['junk']]);
      expect(await statesOf(account)).not.toContain('done');
    },
  );

  test('a moved message that the server shows only later is not taken for the person’s move', async () => {
    const { server, account } = await start('full');
    const hiding = {
      rewrite: (line, { commands }) =>
        commands.some((sent) => TRANSFER.test(sent)) && /^\* \d+ FETCH/.test(line) ? null : line,
    };
    imitate(server, [noKeywords, hiding]);
    await account.deliver('INBOX', 'spam');
    server.intercept = (command, { commands }) =>
      void (command === 'EXAMINE INBOX' && commands.some((sent) => TRANSFER.test(sent)) && server.reset());
    await account.sync();
    await account.sync();
    expect([await statesOf(account), account.lessons()]).toEqual([['done'], []]);
    await account.expectInStep();
  });

  test('a MOVE that leaves the original is finished', async () => {
    const { server, account, inboxAndJunk } = await start('full');
    server.translate = (command) => command.replace(/^UID MOVE/, 'UID COPY');
    await account.deliver('INBOX', 'spam');
    await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['spam']]);
  });
});

describe('a UID that no longer names the message', () => {
  test('is not the end of the move that the person asked for', async () => {
    const { server, account, other, inboxAndJunk } = await start('full', {
      Junk: ['gone', 'wanted', 'junk'],
    });
    const { uidValidity } = await (await other.connection()).mailboxOpen('Junk');
    await account.mark('wanted', 'good');
    await other.purge('Junk', 1);
    await account.deliver('Junk', 'newcomer');
    await other.list('Junk');
    await server.cutAll();
    server.renumber(account.user, 'Junk');
    server.rewrite = (line) => line.replace(/(?<=UIDVALIDITY )2\d{9}/, uidValidity);
    await account.sync();
    const [inbox, junk] = await inboxAndJunk();
    expect([inbox, junk.sort()]).toEqual([['wanted'], ['junk', 'newcomer']]);
    expect(await statesOf(account)).toEqual(['done']);
  });

  test('nor is a new UID in the same folder', async () => {
    const { account, other, inboxAndJunk } = await start('full', { Junk: ['wanted'] });
    await account.mark('wanted', 'good');
    await other.copy('Junk', 1, 'Junk');
    await other.purge('Junk', 1);
    await account.sync();
    expect(await inboxAndJunk()).toEqual([['wanted'], []]);
  });
});

describe.for([[['bytes']], [['date']], [['bytes', 'date']]])(
  'a server that changes the %j of what it moves',
  ([what]) => {
    test.for(['full', 'uidplus', 'neither'])('is sorted, corrected and rescued from: %s', async (kind) => {
      const { server, account, other, requests, inboxAndJunk } = await start(kind);
      imitate(server, [{ rewrite: server.rewrite }, changesOnMove(what)]);
      for (const subject of ['spam 1', 'spam 2', 'spam 3']) await account.deliver('INBOX', subject);
      await account.sync();
      await account.expectInStep();
      expect(await requests.body({ id: (await account.row('spam 3')).id })).toMatchObject({ complete: true });

      await account.mark('spam 1', 'good');
      await other.move('Junk', await other.uidOf('Junk', 'spam 2'), 'INBOX');
      await account.sync();
      expect(await inboxAndJunk()).toEqual([['spam 2', 'spam 1'], ['spam 3']]);
      expect(account.lessons()).toEqual(['spam 1: good from correction', 'spam 2: good from client']);
      expect(await statesOf(account)).toEqual(Array(4).fill('done'));
      await account.expectInStep();
    });
  },
);

test('spam that is sent again just as the first is purged is no rescue', async () => {
  const { account, other, inboxAndJunk } = await start('full');
  const delivery = (id) => `Received: from x by mx.example.org id ${id}; today\n${letter('spam')}`;
  await other.deliver('Junk', delivery(1), { date: new Date(Date.now() - HOUR) });
  await account.sync();
  await other.purge('Junk', 1);
  await account.sync('look');
  await other.deliver('Junk', delivery(2), { date: new Date(Date.now() - HOUR / 2) });
  await account.sync();
  await other.purge('Junk', 2);
  await other.deliver('INBOX', delivery(3), { date: new Date(Date.now() + 5000) });
  await account.sync();
  expect(await inboxAndJunk()).toEqual([[], ['spam']]);
  expect(account.lessons()).toEqual([]);
});

describe('isbg#53: without MOVE or the right to delete', () => {
  test.for(['NO [NOPERM] Permission denied', 'OK Done'])(
    'where removing is answered with %s',
    async (reply) => {
      const { server, account, answer, inboxAndJunk } = await start('uidplus');
      answer(/^UID (STORE|EXPUNGE)/, reply);
      await account.deliver('INBOX', 'spam 1');
      expect((await account.trySync())?.message).toContain('does not remove');
      // The account is still followed, and no further copies are made.
      for (const subject of ['spam 2', 'good']) await account.deliver('INBOX', subject);
      expect((await account.trySync())?.message).toContain('does not remove');
      expect(await inboxAndJunk()).toEqual([['spam 1', 'spam 2', 'good'], ['spam 1']]);
      expect(await account.rows()).toHaveLength(3);
      expect(await statesOf(account)).toEqual(['pending', 'pending']);

      server.reset();
      await account.sync();
      expect(await inboxAndJunk()).toEqual([['good'], ['spam 1', 'spam 2']]);
      expect(account.lessons()).toEqual([]);
      await account.expectInStep();
    },
  );

  test.for([
    ['flag as deleted', 'lrwsipke', []],
    ['expunge', 'lrwsipkt', ['spam']],
  ])(
    'a real lack of the right to %s is an error, and no move is logged as done',
    async ([, rights, copies]) => {
      const file = join(scratchFolder(), 'rights');
      writeFileSync(file, `INBOX owner ${rights}\n`);
      chmodSync(dirname(file), 0o755);
      const extraConfig = `mail_plugins = acl\nplugin {\nacl = vfile:${file}\n}`;
      const { account, other } = await start('uidplus', {}, { extraConfig });
      await account.deliver('INBOX', 'spam');
      expect(await account.trySync()).toMatchObject({ code: 'server-refused' });
      expect([await other.subjects('INBOX'), await other.subjects('Junk')]).toEqual([['spam'], copies]);
      expect(await statesOf(account)).toEqual(['pending']);
    },
  );

  test('undoing the move ends the trouble', async () => {
    const { account, requests, answer } = await start('uidplus');
    answer(/^UID (STORE|EXPUNGE)/, 'OK Done');
    await account.deliver('INBOX', 'spam');
    await account.trySync();
    await requests.undo({ entryId: (await account.log())[0].id });
    await account.sync();
    expect(await account.subjects('INBOX')).toEqual(['spam']);
    await account.expectInStep();
  });

  test('the command line counts a move in the sync that finishes it', async () => {
    const { server, answer } = await start('uidplus');
    const cli = commandLine();
    await cli.addAccount(server, 'counting@example.org');
    await cli.ok('senders', 'block', BLOCKED_DOMAIN);
    await cli.ok('sync');
    await server.mailbox('counting@example.org').deliver('INBOX', letter('spam'));
    answer(/^UID STORE/, 'NO Not now');
    expect(await cli.run(['sync'])).toMatchObject({
      code: 1,
      stdout: expect.not.stringContaining('moved 1'),
    });
    server.reset();
    expect(await cli.ok('sync')).toContain('moved 1');
    expect(await cli.ok('sync')).toContain('moved 0');
  });
});

describe('NetEase, which gives no UIDNEXT', () => {
  test.for([true, false])(
    'mail moved into the Inbox by hand stays; seen elsewhere before: %s',
    async (seen) => {
      const { account, other } = await startDouble('NetEase');
      await account.sync();
      await account.deliver('病毒邮件', 'spam by hand', {
        date: new Date(Date.now() - (seen ? 5000 : HOUR)),
      });
      if (seen) await account.deliver('INBOX', 'good');
      await account.sync();
      await other.move('病毒邮件', 1, 'INBOX');
      await account.sync();
      expect(await account.subjects('INBOX')).toContain('spam by hand');
    },
  );

  test('purging the newest of Junk keeps no later spam from being sorted', async () => {
    const { record, account, other } = await startDouble('NetEase');
    await account.sync();
    for (const number of [1, 2, 3]) {
      await account.deliver('Junk', `junk ${number}`);
      await account.deliver('INBOX', `spam ${number}`);
      await account.sync();
      expect(await account.subjects('INBOX')).toEqual([]);
      await other.purge(record.roles.junk, await other.uidOf(record.roles.junk, `spam ${number}`));
      if (number === 2) await account.sync();
    }
  });
});
