import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DATABASE_FILE } from '../../main/engine/data-folder.ts';
import { clock, DAY } from '../../main/engine/time.ts';
import { commandLine, scratchFolder } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';
import { letter, letters, sourcesOf } from '../support/letters.ts';
import { ALERTS, PROMOTIONS, RECEIPTS, shopLetter, shopLetters } from '../support/shop-mail.ts';
import { startMailsift, startServer } from '../support/syncing.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const promotions = (count) => shopLetters(PROMOTIONS, count, { leaving: 'page' });
const shareIn = async ({ mailbox }, folder, mail) => {
  const there = await mailbox.subjects(folder);
  return mail.filter(({ subject }) => there.includes(subject)).length / mail.length;
};

describe('a kind', () => {
  test('is filed by its switch while spam is not moved, and codes only after a day', async () => {
    const old = shopLetters(RECEIPTS, 12);
    const account = await trainedAccount(server, {
      moving: false,
      prepare: ({ fill }) => fill('INBOX', old),
    });
    const { requests, accountId } = account;
    await requests.setFiling({ accountId, pile: 'transaction', on: true });
    const [receipt, code, forged] = [
      shopLetter(RECEIPTS[0]),
      shopLetter(ALERTS[0]),
      shopLetter(RECEIPTS[0], { result: 'fail' }),
    ];
    await account.receive(receipt, code, forged, letter('good'), ...promotions(1));
    expect(await account.mailbox.subjects('Transactions')).toEqual([receipt.subject]);

    expect(await requests.countOld({ accountId, kind: 'transaction' })).toBe(12);
    await requests.fileOld({ accountId, kind: 'transaction' });
    await account.sync();
    expect([await shareIn(account, 'Transactions', old), await account.folderOf(code)]).toEqual([1, 'INBOX']);

    const later = vi.spyOn(clock, 'now').mockImplementation(() => Date.now() + 1.1 * DAY);
    onTestFinished(() => later.mockRestore());
    await account.sync();
    expect([await account.folderOf(code), await account.folderOf(forged)]).toEqual(['Transactions', 'INBOX']);
  });

  test.each(['Junk', 'INBOX', 'inbox', ' ', 'a\r\nb'])('cannot be filed in %j', async (path) => {
    const { requests, accountId } = await trainedAccount(server, { good: 1, spam: 1 });
    await expect(requests.setFiling({ accountId, pile: 'bulk', on: true, path })).rejects.toMatchObject({
      code: 'bad-input',
    });
  });

  test('is corrected for a message or its sender, which brings filed mail back', async () => {
    const mailing = () => shopLetter(PROMOTIONS[0], { leaving: 'page' });
    const [first, second, third, receipt] = [mailing(), mailing(), mailing(), shopLetter(RECEIPTS[0])];
    const account = await trainedAccount(server, {
      prepare: ({ fill }) => fill('INBOX', [first, second, receipt]),
    });
    const { requests, accountId } = account;
    const ids = [(await account.row(first)).id];
    const kinds = async () =>
      Promise.all([first, second, third, receipt].map(async (mail) => (await account.row(mail))?.kind));
    const named = { cause: 'changed-kind', count: 1, subject: first.subject, folder: null };
    expect(await requests.correctKind({ ids, kind: 'list', forSender: true })).toMatchObject(named);
    await requests.correctKind({ ids, kind: 'personal', forSender: false });
    for (const kind of ['list', 'bulk']) {
      expect(await account.engine.undo(undefined, account.sync)).toMatchObject(named);
      expect((await kinds()).slice(0, 2)).toEqual([kind, kind]);
    }
    expect(await account.engine.undo(undefined, account.sync)).toBe(null);

    await requests.setFiling({ accountId, pile: 'bulk', on: true });
    await requests.fileOld({ accountId, kind: 'bulk' });
    await account.sync();

    await requests.correctKind({ ids, kind: 'personal', forSender: true });
    await account.engine.undo(undefined, account.sync);
    expect([account.store.messages.get(ids[0]).kind, account.store.kinds.corrections()]).toEqual([
      'bulk',
      [],
    ]);

    await requests.correctKind({ ids, kind: 'personal', forSender: false });
    await account.sync();
    expect(await account.mailbox.subjects('Newsletters')).toEqual([second.subject]);
    await requests.correctKind({ ids, kind: 'personal', forSender: true });
    await account.receive(third);
    expect(await kinds()).toEqual(['personal', 'personal', 'personal', 'transaction']);
    expect(await requests.listIds({ view: 'inbox', accountId, kind: 'transaction' })).toEqual([
      (await account.row(receipt)).id,
    ]);

    await requests.correctKind({ ids, kind: 'bulk', forSender: true });
    await account.sync();
    expect([
      await shareIn(account, 'Newsletters', [first, second, third]),
      account.store.kinds.corrections(),
    ]).toEqual([1, []]);
  });

  test('is filed where the server keeps all folders within the Inbox', async () => {
    const [cyrus, mailsift] = [await startServer('cyrus'), await startMailsift()];
    onTestFinished(() => mailsift.stop().then(cyrus.stop));
    const account = await mailsift.connect(cyrus, 'ann');
    await account.sync();
    await mailsift.engine.requests.setFiling({ accountId: account.id, pile: 'bulk', on: true });
    for (const { source } of promotions(2)) {
      await account.other.deliver('INBOX', source);
      await account.sync();
    }
    expect(await account.subjects('Newsletters')).toHaveLength(2);
    await account.expectInStep();
  });

  test('is given by the commands, also to mail that was stored without one', async () => {
    const [cli, address] = [commandLine(), 'kinds@example.org'];
    const mail = [letter('good'), shopLetter(ALERTS[5]), ...promotions(1)];
    server.fill(address, 'INBOX', sourcesOf(mail));
    await cli.addAccount(server, address);
    await cli.ok('sync');
    const database = new Sqlite(join(cli.home, DATABASE_FILE));
    database.exec(`UPDATE messages SET finding = '', kind = 'personal', sender = ''`).close();
    const listed = await cli.json('list');
    const kinds = ['personal', 'transaction', 'bulk'];
    expect(mail.map(({ subject }) => listed.find((row) => row.subject === subject).kind)).toEqual(kinds);

    const folder = scratchFolder();
    const files = mail.map(
      ({ source }, at) => (writeFileSync(join(folder, `${at}`), source), join(folder, `${at}`)),
    );
    expect((await cli.json('classify', ...files)).map(({ kind }) => kind)).toEqual(kinds);

    await cli.ok('kind', 'list', String(listed.find(({ kind }) => kind === 'bulk').id));
    expect(await cli.ok('filing', 'on', address, 'list', 'Clubs', '--old')).toContain('Filed 1 message');
    expect(await cli.json('filing')).toContainEqual({
      account: address,
      kind: 'list',
      folder: 'Clubs',
      on: true,
    });
  });
});

describe('a category', () => {
  test.each([
    ['a trained account', 40],
    ['an account that has seen no spam', 0],
  ])('of ten receipts files the next ones and, when asked, the old ones, in %s', async (_, spam) => {
    const old = shopLetters(RECEIPTS, 36);
    const prepare = ({ fill }) => [
      fill('Receipts', shopLetters(RECEIPTS, 10)),
      fill('INBOX', [...old, ...promotions(24)]),
    ];
    const account = await trainedAccount(server, { spam, moving: false, prepare });
    const { requests, accountId } = account;
    await requests.setCategory({ accountId, path: 'Receipts', mode: 'file' });
    const [next, others] = [
      shopLetters(RECEIPTS, 30),
      [...letters('good', 30), ...promotions(24), ...shopLetters(ALERTS, 7)],
    ];
    await account.receive(...next, ...others);
    expect(await shareIn(account, 'Receipts', next)).toBeGreaterThanOrEqual(0.9);
    expect(await shareIn(account, 'Receipts', old)).toBe(0);

    await requests.fileOld({ accountId, category: 'Receipts' });
    await account.sync();
    expect(await shareIn(account, 'Receipts', old)).toBeGreaterThanOrEqual(0.9);
    expect(await shareIn(account, 'Receipts', others)).toBeLessThan(0.02);
  });

  test('with too few examples says so, and files its old mail on request once it has enough', async () => {
    const [cli, address] = [commandLine(), 'few@example.org'];
    server.fill(address, 'INBOX', sourcesOf([...letters('good', 30), ...promotions(16)]));
    server.fill(address, 'Offers', sourcesOf(promotions(2)));
    await cli.addAccount(server, address);
    await cli.ok('category', 'file', address, 'Offers');
    expect((await cli.run(['sync'])).stderr).toContain('Offers has 2 examples');
    server.fill(address, 'Offers', sourcesOf(promotions(8)));
    const { stdout, stderr } = await cli.run(['category', 'file', address, 'Offers', '--old']);
    expect([stdout, stderr.includes('examples')]).toEqual(['Filed 16 messages from the Inbox.\n', false]);
  });
});
