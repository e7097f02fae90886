import { describe, expect, onTestFinished, test } from 'vitest';
import { connectImap } from '../../../main/imap/imap-server.ts';
import { sharedServers } from '../../support/shared-servers.ts';
import { startMailsift } from '../../support/syncing.ts';

const start = sharedServers();
const NO_FOLDERS = { folders: {} };
const rolesOf = async (requests, { id }) =>
  Object.fromEntries(
    (await requests.folders({ accountId: id })).map(({ path, role, ambiguous }) => [
      path,
      ambiguous ? 'ask' : role,
    ]),
  );

describe('folder roles', () => {
  test('go by flag before name', async () => {
    const folders = { Junk: '', Unwanted: '\\Junk', Old: '\\Archive', Trash: '' };
    const { account, requests } = await start('full', {}, { folders });
    const roles = { INBOX: 'inbox', Junk: null, Unwanted: 'junk', Old: 'archive', Trash: 'trash' };
    expect(await rolesOf(requests, account)).toEqual(roles);
  });

  test.for([
    { 垃圾邮件: 'junk', 已删除: 'trash', 已发送: 'sent', 草稿箱: 'drafts', 归档: 'archive' },
    { Bulk: 'junk', 'Deleted Messages': 'trash', 'Sent Messages': 'sent', Archive: 'archive' },
    { Spamverdacht: 'junk', Papierkorb: 'trash', Work: null, 'Work.Spam': null },
    { 垃圾箱: 'ask' },
  ])('go by name where there are no flags: %j', async (roles) => {
    const { server, account, other, requests } = await start('neither', {}, NO_FOLDERS);
    for (const path of Object.keys(roles)) await other.create(path);
    await server.cutAll();
    await account.sync();
    expect(await rolesOf(requests, account)).toEqual({ INBOX: 'inbox', ...roles });
  });

  test('can be chosen by the person', async () => {
    const { server, account, other, requests } = await start('full');
    await other.create('垃圾箱');
    await server.cutAll();
    await account.sync();
    await requests.assignFolder({ accountId: account.id, role: 'junk', path: '垃圾箱' });
    await account.deliver('INBOX', 'spam');
    await account.sync();
    expect([await account.subjects('垃圾箱'), await account.subjects('Junk')]).toEqual([['spam'], []]);
  });
});

test('a folder that is listed but cannot be opened holds up nothing', async () => {
  const { server, account, other, answer, inboxAndJunk } = await start('uidplus', { Junk: ['purged'] });
  await other.purge('Junk', 1);
  for (const folder of ['INBOX', 'Archive', 'Sent']) await account.deliver(folder, `spam in ${folder}`);
  await server.cutAll();
  answer(/^EXAMINE (Archive|Sent)/, 'NO [NOPERM] Permission denied');
  const commands = await account.sync();
  expect(commands).toEqual(expect.arrayContaining(['EXAMINE Archive', 'EXAMINE Sent']));
  expect(await inboxAndJunk()).toEqual([[], ['spam in INBOX']]);
});

describe('Junk', () => {
  test('imapfilter#57: is created when there is none, and a refused CREATE leaves the mail in place', async () => {
    const { server, account, answer, inboxAndJunk } = await start('neither', {}, NO_FOLDERS);
    await account.deliver('INBOX', 'spam');
    answer(/^CREATE/, 'NO No more folders allowed');
    expect((await account.trySync())?.message).toContain('No more folders allowed');
    expect(await account.subjects('INBOX')).toEqual(['spam']);
    server.reset();
    await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['spam']]);
    await account.expectInStep();
  });

  test.for(['Suspected spam', 'Junk'])(
    'is not made beside a likely one unasked; the answer: %s',
    async (path) => {
      const { account, other, requests } = await start('uidplus', {}, { folders: { 'Suspected spam': '' } });
      await account.deliver('INBOX', 'spam');
      expect(await account.trySync()).toMatchObject({ code: 'junk-unknown' });
      expect(await other.folders()).not.toContain('Junk');
      await requests.assignFolder({ accountId: account.id, role: 'junk', path });
      expect(Object.values(await rolesOf(requests, account))).not.toContain('ask');
      await account.sync();
      expect(await account.subjects(path)).toEqual(['spam']);
      expect(await other.folders()).toHaveLength(path === 'Junk' ? 3 : 2);
    },
  );

  test("is created under the server's prefix", async () => {
    const extraConfig = 'namespace inbox {\nprefix = INBOX.\n}';
    const { account } = await start('uidplus', {}, { folders: {}, extraConfig });
    await account.deliver('INBOX', 'spam');
    await account.sync();
    expect(await account.subjects('INBOX.Junk')).toEqual(['spam']);
  });

  test.for(['renamed', 'deleted'])('may be %s between two passes on one connection', async (how) => {
    const { account, other } = await start('neither', {}, NO_FOLDERS);
    await account.deliver('INBOX', 'spam 1');
    await account.sync();
    await account.sync();
    const client = await other.connection();
    await (how === 'renamed' ? client.mailboxRename('Junk', 'Spam') : client.mailboxDelete('Junk'));
    await account.deliver('INBOX', 'spam 2');
    // The pass that finds the folder gone fails, and the next lists the folders anew.
    await account.trySync();
    await account.sync();
    if (how === 'renamed') expect(await account.subjects('Spam')).toEqual(['spam 1', 'spam 2']);
    else expect(await account.subjects('Junk')).toEqual(['spam 2']);
    expect(account.lessons()).toEqual([]);
  });
});

describe('Gmail', () => {
  const [SPAM, ALL, STARRED] = ['[Gmail].Spam', '[Gmail].All Mail', '[Gmail].Starred'];

  /** Dovecot with Gmail's folders, under Gmail's name. */
  async function gmail() {
    const folders = { [SPAM]: '\\Junk', [ALL]: '\\All', [STARRED]: '\\Flagged', Receipts: '' };
    const { server } = await start('full', {}, { folders });
    const mailsift = await startMailsift({
      connect: (settings, secret) => connectImap({ ...settings, host: server.host }, secret),
    });
    onTestFinished(mailsift.stop);
    return { mailsift, account: await mailsift.connect(server, undefined, { host: 'imap.gmail.com' }) };
  }

  test('a message under several labels counts once, and All Mail is only read', async () => {
    const { mailsift, account } = await gmail();
    for (const label of ['INBOX', ALL, STARRED, 'Receipts']) await account.deliver(label, 'labelled');
    await account.deliver(ALL, 'archived');
    await account.sync();
    expect(await account.rows()).toMatchObject([{ subject: 'labelled', folder: 'INBOX' }]);
    expect(mailsift.query('SELECT label FROM examples')).toEqual([{ label: 'good' }, { label: 'good' }]);

    await account.mark('labelled', 'spam');
    const commands = await account.sync();
    expect(commands.filter((command) => command.startsWith('SELECT'))).toEqual(['SELECT INBOX']);
    expect(await account.subjects(SPAM)).toEqual(['labelled']);
  });

  test('spam that leaves All Mail for Junk does not keep the next arrival from being sorted', async () => {
    const { account } = await gmail();
    await account.sync();
    for (const uid of [1, 2]) {
      for (const label of ['INBOX', ALL]) await account.deliver(label, `spam ${uid}`);
      await account.sync();
      await account.other.purge(ALL, uid);
    }
    expect(await account.subjects(SPAM)).toEqual(['spam 1', 'spam 2']);
  });

  test('old mail waits for the next day once half the daily limit is used, and new mail does not', async () => {
    const { mailsift, account } = await gmail();
    const usedOn = (day) =>
      mailsift.query('UPDATE accounts SET downloadDay = ?, downloadedBytes = 1300000000 RETURNING id', day);
    await account.deliver('INBOX', 'old');
    const today = Math.floor(Date.now() / 86_400_000);
    usedOn(today);
    await account.sync();
    await account.deliver('INBOX', 'spam');
    await account.sync();
    expect(await account.rows()).toMatchObject([{ subject: 'spam', folder: SPAM }]);
    usedOn(today - 1);
    await account.sync();
    expect(await account.row('old')).toBeDefined();
  });
});
