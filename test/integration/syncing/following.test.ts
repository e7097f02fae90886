import { describe, expect, test } from 'vitest';
import { WRITES } from '../../support/imap-proxy.ts';
import { idBeforeSelect } from '../../support/providers/quirks.ts';
import { sharedServers } from '../../support/shared-servers.ts';
import { letter } from '../../support/syncing.ts';

const start = sharedServers();
const matching = (commands, pattern) => commands.filter((command) => pattern.test(command));
const downloads = (commands) => matching(commands, /BODY/).map((command) => command.split(' ')[2]);
const many = (kind, length) => Array.from({ length }, (_, index) => letter(`${kind} ${index}`));

describe('later syncs', () => {
  test.for(['full', 'uidplus'])('fetch only what changed: %s', async (kind) => {
    const { account, other } = await start(kind, { INBOX: ['a', 'b', 'c'], Junk: ['d'] });
    const quiet = await account.sync();
    expect(downloads(quiet)).toEqual([]);
    if (kind === 'full') expect(quiet).toEqual(['EXAMINE INBOX', 'EXAMINE Junk']);

    await other.flag('INBOX', 1, ['\\Seen']);
    await other.purge('INBOX', 2);
    await account.deliver('INBOX', 'e');
    const commands = await account.sync();
    expect(downloads(commands)).toEqual(['4']);
    expect(matching(commands, /CHANGEDSINCE/)).toHaveLength(kind === 'full' ? 1 : 0);
    expect(await account.row('a')).toMatchObject({ flags: 1 });
    await account.expectInStep();
  });

  test('take round trips by the batch, and list no flags of a large folder without CONDSTORE', async () => {
    const { server, account, other } = await start('uidplus');
    server.fill(account.user, 'INBOX', [...many('good', 800), ...many('spam', 250)]);
    expect((await account.sync()).length).toBeLessThan(45);
    expect(await account.counts()).toMatchObject({ inbox: 800, spam: 250 });
    server.fill(account.user, 'INBOX', many('more', 250));
    await account.sync();

    const [{ uid, subject }] = await account.rows();
    await other.flag('INBOX', uid, ['\\Seen']);
    await account.sync();
    await other.flag('INBOX', uid, ['$Junk', '\\Flagged']);
    // A server that answers a keyword search with everything must not teach that everything is spam.
    const everything = (await account.rows()).map((row) => row.uid).join(' ');
    server.rewrite = (line) =>
      line.startsWith('* SEARCH') && /KEYWORD/.test(server.commands.at(-1)) ? `* SEARCH ${everything}` : line;
    await account.sync();
    expect(account.lessons()).toEqual([`${subject}: spam from client`]);
    server.reset();
    expect(matching(await account.sync(), /FETCH/)).toHaveLength(1);
  });

  test('spambayes#6: reading, learning and scoring write nothing and leave mail unread', async () => {
    const { server, account, other } = await start('full');
    await account.deliver('INBOX', 'spam');
    await account.deliver('Junk', 'good');
    await server.cutAll();
    const commands = await account.sync('look');
    expect(downloads(commands)).toHaveLength(2);
    expect([...matching(commands, WRITES), ...matching(commands, /^SELECT|BODY\[|ENVELOPE/)]).toEqual([]);
    expect(await other.list('INBOX')).toMatchObject([{ flags: [] }]);
  });

  test.for(['SEARCH', 'FETCH', 'EXAMINE', 'LIST'])(
    'a refused %s is an error, not an empty folder',
    async (name) => {
      const { account, other, answer } = await start('uidplus', { INBOX: ['a', 'b'] });
      await other.purge('INBOX', 2);
      await account.deliver('INBOX', 'c');
      answer(new RegExp(`^(UID )?${name}`), 'NO Refused');
      expect(await account.trySync()).toMatchObject({ code: 'server-refused' });
      expect(await account.row('a')).toMatchObject({ uid: 1 });
    },
  );

  test('a listing without the Inbox is an error', async () => {
    const { server, account } = await start('full', { INBOX: ['a'] });
    await server.cutAll();
    server.rewrite = (line) => (line.startsWith('* LIST') ? null : line);
    expect(await account.trySync()).toMatchObject({ code: 'server-refused' });
    expect(await account.row('a')).toMatchObject({ uid: 1 });
  });

  test('a server that leaves UIDNEXT out is followed all the same', async () => {
    const { server, account, other, inboxAndJunk } = await start('uidplus', { INBOX: ['a', 'b'] });
    server.rewrite = (line) => (line.startsWith('* OK [UIDNEXT') ? null : line);
    await other.purge('INBOX', 2);
    await account.sync();
    await account.deliver('INBOX', 'spam');
    await account.sync();
    expect(await inboxAndJunk()).toEqual([['a'], ['spam']]);
    await account.expectInStep();
  });
});

describe('a changed UIDVALIDITY', () => {
  async function renumber(server, account, ...folders) {
    await server.cutAll();
    for (const folder of folders) server.renumber(account.user, folder);
  }

  test('relinks messages: none doubled, no correction lost, no old mail treated as new', async () => {
    const { server, account, other, inboxAndJunk } = await start('full', {
      INBOX: ['gone', 'spam of old', 'marked', 'pending'],
      Junk: ['junk'],
    });
    await other.purge('INBOX', 1);
    await account.mark('marked', 'spam');
    await account.sync();
    await account.mark('pending', 'spam');
    const ids = async () => (await account.rows()).map(({ id }) => id);
    const [idsBefore, lessons] = [await ids(), account.lessons()];
    await renumber(server, account, 'INBOX', 'Junk');
    await account.sync();
    const [inbox, junk] = await inboxAndJunk();
    expect([inbox, junk.sort()]).toEqual([['spam of old'], ['junk', 'marked', 'pending']]);
    expect([await ids(), account.lessons()]).toEqual([idsBefore, lessons]);
    await account.expectInStep();
  });

  test('does not pass a second delivery off as a rescue', async () => {
    const { server, account } = await start('full', { Junk: ['twice'] });
    await renumber(server, account, 'Junk');
    await account.deliver('INBOX', 'twice', { date: new Date(Date.now() + 5000) });
    await account.sync();
    expect(account.lessons()).toEqual([]);
  });

  test('at every look is an error, not an endless sync', async () => {
    const { server, account } = await start('full', { INBOX: ['a'] });
    let validity = 0;
    server.rewrite = (line) => line.replace(/(?<=\[UIDVALIDITY )\d+/, () => ++validity);
    expect((await account.trySync())?.message).toContain('keeps renumbering');
  });

  test("drops Mailsift's own pending moves", async () => {
    const { server, account, answer, inboxAndJunk } = await start('full');
    await account.deliver('INBOX', 'spam');
    answer(/^UID MOVE/, 'cut');
    await account.trySync();
    server.reset();
    await renumber(server, account, 'INBOX');
    await account.sync();
    expect(await inboxAndJunk()).toEqual([['spam'], []]);
  });
});

describe('odd servers', () => {
  const garble = (line) =>
    line.replace(/^(\* \d+ FETCH \(.*?)(BODY\[.*Subject: garbled)/s, '$1ENVELOPE ("a" (((" $2');

  test('rspamd-iscan#21, isbg#126: sync gets past a garbled FETCH row, and does not forget it', async () => {
    const { server, account, requests, inboxAndJunk } = await start('full');
    server.rewrite = garble;
    for (const subject of ['spam 1', 'garbled', 'spam 2']) await account.deliver('INBOX', subject);
    await account.sync();
    expect(await inboxAndJunk()).toEqual([['garbled'], ['spam 1', 'spam 2']]);
    const row = (await account.rows()).find(({ folder }) => folder === 'INBOX');
    expect(row).toMatchObject({ uid: 2, basis: 'unreadable' });

    // It cannot be checked, so it cannot be moved, and that must not stop the account.
    await requests.mark({ ids: [row.id], label: 'spam' });
    await account.sync();
    expect((await account.status()).pendingMoves).toBe(0);
  });

  test('a row that is garbled only once is fetched again', async () => {
    const { server, account } = await start('full');
    server.rewrite = (line) => (garble(line) === line ? line : (server.reset(), garble(line)));
    await account.deliver('INBOX', 'garbled');
    await account.sync();
    await account.expectInStep();
  });

  test('a message that the server refuses to give holds up no other', async () => {
    const { account, answer, inboxAndJunk } = await start('full');
    for (const subject of ['broken', 'spam']) await account.deliver('INBOX', subject);
    answer(/^UID FETCH 1\b.*BODY/, 'NO Cannot read it');
    await account.sync();
    expect(await inboxAndJunk()).toEqual([['broken'], ['spam']]);
  });

  test('Wino-Mail#201 (QQ): UID sets ascend, and a refused fetch is an error', async () => {
    const { server, account, other, answer } = await start('full', { INBOX: ['a', 'b', 'c', 'd', 'e'] });
    await other.purge('INBOX', 3);
    await server.cutAll();
    server.renumber(account.user, 'INBOX');
    answer(/^UID FETCH/, 'BAD Command Error.');
    expect(await account.trySync()).toMatchObject({ code: 'server-refused' });
    server.reset();
    const commands = await account.sync();
    for (const subject of ['e', 'a', 'd']) await account.mark(subject, 'spam');
    commands.push(...(await account.sync()));
    const sets = matching(commands, /^UID (FETCH|STORE|MOVE)/).map((command) => command.split(' ')[2]);
    expect(sets).toContain('1,3:4');
    for (const numbers of sets.map((set) => set.match(/\d+/g).map(Number)))
      expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
  });

  test('himalaya#651 (NetEase): ID follows the login on every connection, before any folder is opened', async () => {
    const { mailsift, server } = await start('uidplus');
    server.intercept = idBeforeSelect.intercept;
    server.commands.length = 0;
    const account = await mailsift.connect(server);
    expect(server.commands).toContain('EXAMINE INBOX');
    await account.sync();
  });

  test("mail that leaves Yahoo's window of newest messages teaches nothing, and may come back", async () => {
    const { server, account } = await start('uidplus', { INBOX: ['spam of old', 'b'] });
    const { id } = await account.row('spam of old');
    server.rewrite = (line) =>
      line.replace(/^\* 2 EXISTS/, '* 1 EXISTS').replace(/^\* SEARCH 1 /, '* SEARCH ');
    await account.sync();
    expect(await account.row('spam of old')).toBeUndefined();
    server.reset();
    await account.sync();
    expect(await account.row('spam of old')).toMatchObject({ id, folder: 'INBOX' });
    expect(account.lessons()).toEqual([]);
  });
});
