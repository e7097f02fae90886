import { describe, expect, test } from 'vitest';
import { sharedServers } from '../../support/shared-servers.ts';
import { letter } from '../../support/syncing.ts';

const start = sharedServers();
const TRANSFER = /^UID (COPY|MOVE)/;
const soon = () => new Date(Date.now() + 5000);

/** An account with a new spam message whose move was cut short at a command. */
async function interrupted(kind, pattern, order) {
  const parts = await start(kind);
  await parts.account.deliver('INBOX', 'spam');
  parts.answer(pattern, order);
  expect(await parts.account.trySync()).toMatchObject({ code: 'offline' });
  parts.server.reset();
  return parts;
}

describe('a move', () => {
  test.for(['full', 'uidplus', 'neither'])('Pelton#278: when refused, changes nothing: %s', async (kind) => {
    const { server, account, other, answer, inboxAndJunk } = await start(kind);
    await account.deliver('INBOX', 'foreign', { flags: ['\\Deleted'] });
    await account.deliver('INBOX', 'spam');
    for (const reply of ['NO Refused', 'NO [EXPUNGEISSUED] Some of the requested messages no longer exist']) {
      answer(TRANSFER, reply);
      expect(await account.trySync()).toMatchObject({ code: 'server-refused' });
      expect(await inboxAndJunk()).toEqual([['spam'], []]);
    }
    server.reset();
    const commands = await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['spam']]);
    expect(await other.subjects('INBOX')).toEqual(kind === 'neither' ? ['foreign', 'spam'] : ['foreign']);
    expect(commands.filter((command) => /^(EXPUNGE|CLOSE)/.test(command))).toEqual([]);
    expect((await account.status()).leavesOriginals).toBe(kind === 'neither');
  });

  test('isbg#53: when half done, is finished without copying again, and counted once', async () => {
    const { account, inboxAndJunk } = await interrupted('uidplus', /^UID STORE.*Deleted/, 'cut');
    expect(await inboxAndJunk()).toEqual([['spam'], ['spam']]);
    expect((await account.sync()).filter((command) => TRANSFER.test(command))).toEqual([]);
    expect(await inboxAndJunk()).toEqual([[], ['spam']]);
    expect(await account.log()).toMatchObject([{ state: 'done' }]);
  });

  test('whose copy another client has removed keeps its original', async () => {
    const { account, other, inboxAndJunk } = await interrupted('uidplus', /^UID STORE.*Deleted/, 'cut');
    await other.purge('Junk', 1);
    await account.sync();
    expect(await inboxAndJunk()).toEqual([['spam'], []]);
    await account.expectInStep();
  });

  test('that never began does not take a second delivery for its copy', async () => {
    const { account, inboxAndJunk } = await interrupted('full', TRANSFER, 'cut');
    await account.deliver('Junk', 'spam', { date: soon() });
    await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['spam', 'spam']]);
  });

  test('that is taken back while its outcome is unknown still counts as work to do', async () => {
    const { mailsift, account, inboxAndJunk } = await interrupted('full', TRANSFER, 'cut after');
    await mailsift.engine.requests.undo({ entryId: (await account.log())[0].id });
    expect(await mailsift.engine.accountsWithPendingWork()).toContain(account.id);
    await account.sync('finish');
    expect(await inboxAndJunk()).toEqual([['spam'], []]);
  });

  test.for(['read', 'allowed'])(
    'of its own is dropped when the message is %s before it is made',
    async (why) => {
      const { mailsift, account, other, requests, inboxAndJunk } = await interrupted('full', TRANSFER, 'cut');
      const { fromAddress: pattern } = await account.row('spam');
      if (why === 'read') await other.flag('INBOX', 1, ['\\Seen']);
      else await requests.addSender({ accountId: account.id, pattern, kind: 'allow' });
      await account.sync();
      expect(await inboxAndJunk()).toEqual([['spam'], []]);
      expect(await mailsift.engine.accountsWithPendingWork()).not.toContain(account.id);
    },
  );

  test.for(['full', 'uidplus', 'neither'])('keeps each of several identical messages: %s', async (kind) => {
    const { server, account, answer, inboxAndJunk } = await start(kind);
    const date = soon();
    for (const folder of ['INBOX', 'INBOX', 'INBOX']) await account.deliver(folder, 'spam', { date });
    answer(TRANSFER, 'cut after');
    await account.trySync();
    server.reset();
    await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['spam', 'spam', 'spam']]);
    await account.expectInStep();
  });

  test.for(['full', 'uidplus'])(
    'reads only the copies that size and date do not tell apart: %s',
    async (kind) => {
      const { account, inboxAndJunk } = await start(kind);
      const [date, subjects] = [soon(), ['spam 1', 'spam 2', 'spam that is longer']];
      for (const subject of subjects) await account.deliver('INBOX', subject, { date });
      const commands = await account.sync();
      const afterwards = commands.slice(commands.findIndex((command) => TRANSFER.test(command)));
      expect(afterwards.filter((command) => command.includes('BODY.PEEK'))).toEqual([
        expect.stringMatching(/^UID FETCH 1:2 /),
      ]);
      expect(await inboxAndJunk()).toEqual([[], subjects]);
      await account.expectInStep();
    },
  );

  test('proton-bridge#220: is cancelled when its UID has come to name another message', async () => {
    const { server, account, other, inboxAndJunk } = await start('full', { INBOX: ['unwanted', 'precious'] });
    const { uidValidity } = await (await other.connection()).mailboxOpen('INBOX');
    await account.mark('unwanted', 'spam');
    await other.purge('INBOX', 1);
    await account.deliver('INBOX', 'newcomer');
    await other.list('INBOX');
    await server.cutAll();
    server.renumber(account.user, 'INBOX');
    server.rewrite = (line) => line.replace(/(?<=UIDVALIDITY )2\d{9}/, uidValidity);
    await account.sync();
    const [inbox, junk] = await inboxAndJunk();
    expect([inbox.sort(), junk]).toEqual([['newcomer', 'precious'], []]);
    await account.expectInStep();
  });

  test('out of a read-only folder fails before anything is copied', async () => {
    const { server, account, inboxAndJunk } = await start('uidplus');
    server.rewrite = (line) => line.replace('[READ-WRITE]', '[READ-ONLY]');
    await account.deliver('INBOX', 'spam');
    expect((await account.trySync())?.message).toContain('allows no changes to "INBOX"');
    expect(await inboxAndJunk()).toEqual([['spam'], []]);
  });

  test.for(['not offered', 'refused'])('is made where keywords are %s', async (how) => {
    const { server, account, other, answer } = await start('full', { INBOX: ['unwanted'] });
    if (how === 'refused') answer(/^UID STORE/, 'BAD Invalid flag');
    else server.rewrite = (line) => line.replace(' \\*)', ')');
    await account.mark('unwanted', 'spam');
    await account.sync();
    expect(await other.list('Junk')).toMatchObject([{ subject: 'unwanted', flags: [] }]);
    await account.expectInStep();
  });

  test('into a full mailbox says so, and is made once there is room', async () => {
    const extraConfig = 'mail_plugins = quota\nplugin {\nquota = maildir\nquota_rule = *:messages=2\n}';
    const { account, other, inboxAndJunk } = await start('uidplus', { INBOX: ['large'] }, { extraConfig });
    await account.deliver('INBOX', 'spam');
    expect(await account.trySync()).toMatchObject({ code: 'mailbox-full', message: /is full/ });
    expect(await inboxAndJunk()).toEqual([['large', 'spam'], []]);
    await other.purge('INBOX', 1);
    await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['spam']]);
  });
});

describe("another client's move", () => {
  test('ThunderAI#787: a rescue is final, across new UIDs and restarts', async () => {
    const { mailsift, server, account, other, inboxAndJunk } = await start('full');
    await account.deliver('INBOX', 'spam');
    await account.sync();
    await other.move('Junk', 1, 'INBOX');
    await account.sync();
    await mailsift.restart();
    server.renumber(account.user, 'INBOX');
    await account.sync();
    expect(await inboxAndJunk()).toEqual([['spam'], []]);
    expect(account.lessons()).toEqual(['spam: good from client']);
  });

  test('Mailu#474: Junk to Trash teaches nothing, even where All Mail shows Trash too', async () => {
    const folders = { Junk: '\\Junk', Trash: '\\Trash', 'All Mail': '\\All' };
    const { mailsift, server, account, other } = await start('full', {}, { folders });
    await account.deliver('INBOX', 'spam');
    await account.sync();
    await other.copy('Junk', 1, 'All Mail');
    await other.move('Junk', 1, 'Trash');
    await server.cutAll();
    await account.sync();
    expect(mailsift.query('SELECT label FROM examples WHERE task = ?', account.address)).toEqual([]);
  });

  test('purging what Mailsift has just junked does not keep the next arrival from being sorted', async () => {
    const { account, other, inboxAndJunk } = await start('full');
    await account.deliver('INBOX', 'spam 1');
    await account.sync();
    await other.purge('Junk', 1);
    await account.deliver('INBOX', 'spam 2');
    await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['spam 2']]);
  });

  test('a copy that is flagged as deleted is no sign of a rescue', async () => {
    const { account, other } = await start('full', { Junk: ['junk'] });
    await other.deliver('Archive', letter('junk'), { flags: ['\\Deleted'] });
    await other.purge('Junk', 1);
    await account.sync();
    expect(account.lessons()).toEqual([]);
  });
});
