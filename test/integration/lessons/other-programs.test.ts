import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/command-line.ts';
import { letter, letters } from '../../support/letters.ts';
import {
  caught,
  secondComputer,
  setClockAhead,
  storedMeanings,
  syncEverything,
} from '../../support/meanings.ts';
import { isLive, startServer } from '../../support/syncing.ts';
import { trainedAccount } from '../../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startServer('full')));
afterAll(() => server.stop());

const lastEntry = async ({ requests }) =>
  (await requests.activity({ accountId: null, offset: 0, limit: 1 })).entries[0];

describe.for([true, false])('a second computer (keywords kept: %s)', (keepsKeywords) => {
  async function start() {
    if (!keepsKeywords) server.rewrite = (line) => line.replace(' \\*)', ')');
    onTestFinished(server.reset);
    const account = await trainedAccount(server);
    return { account, other: await secondComputer(server, account) };
  }

  test("learns nothing from the first one's moves", async () => {
    const { account, other } = await start();
    const [seenFirst, unseen] = letters('spam', 2);
    await account.mailbox.deliver('INBOX', seenFirst.source);
    await other.engine.sync([other.accountId], 'look');
    expect(await caught(account, [unseen])).toBe(1);
    await other.sync();
    expect([await other.row(seenFirst), other.labelOf(seenFirst), other.labelOf(unseen)]).toMatchObject([
      { folder: 'Junk' },
      null,
      null,
    ]);
  });

  test('nor does a new one after an import', async () => {
    const { account } = await start();
    const spam = letter('spam');
    expect(await caught(account, [spam])).toBe(1);
    const file = join(scratchFolder(), 'export');
    await account.engine.exportData(file);
    const fresh = await secondComputer(server, account, (engine) => engine.importData(file));
    expect(storedMeanings(fresh.home)).toEqual(storedMeanings(account.home));
  });

  test('does not junk again what was undone on the first', async () => {
    const { account, other } = await start();
    const spam = letter('spam');
    expect(await caught(account, [spam])).toBe(1);
    await account.requests.undo({ entryId: (await lastEntry(account)).id });
    await account.sync();
    await account.mailbox.deliver('INBOX', letter('good').source);
    await other.sync();
    await account.sync();
    expect([await account.folderOf(spam), account.lessonOf(spam), other.labelOf(spam)]).toEqual([
      'INBOX',
      null,
      null,
    ]);
  });
});

test('a mark on one computer is firm on the other, until it is undone', async () => {
  const account = await trainedAccount(server);
  const other = await secondComputer(server, account);
  const mail = letter('receipt');
  await account.receive(mail);
  await other.sync();
  await account.mark(mail, 'spam');
  await other.sync();
  expect(await other.row(mail)).toMatchObject({ folder: 'Junk', basis: 'correction' });
  await account.requests.undo({});
  await account.sync();
  await other.sync();
  expect([(await other.row(mail)).folder, other.labelOf(mail)]).toEqual(['INBOX', null]);
});

test('a mark that travelled in an export is undone on the second computer too', async () => {
  const account = await trainedAccount(server);
  const mail = letter('good');
  await account.receive(mail);
  await account.mark(mail, 'spam');
  const file = join(scratchFolder(), 'export');
  await account.engine.exportData(file);
  const other = await secondComputer(server, account, (engine) => engine.importData(file));
  expect(await other.row(mail)).toMatchObject({ folder: 'Junk', basis: 'correction' });
  await account.engine.undo(undefined, account.sync);
  await other.sync();
  expect(other.labelOf(mail)).toBeNull();
});

test('a slip on a phone leaves a mark as it was, also on the server', async () => {
  const account = await trainedAccount(server);
  const mail = letter('good');
  await account.receive(mail);
  await account.mark(mail, 'spam');
  for (const [from, to] of [
    ['Junk', 'INBOX'],
    ['INBOX', 'Junk'],
  ]) {
    await account.moveElsewhere(mail, from, to);
    await account.sync();
  }
  expect((await account.flagsOf(mail, 'Junk')).sort()).toEqual(['$Junk', '$MailsiftSpam']);
  expect(account.lessonOf(mail)).toBe('spam from correction');
});

test('a filter that junks mail and marks it read teaches only weakly', async () => {
  const account = await trainedAccount(server);
  const mail = letter('good');
  await account.receive(mail);
  await account.mailbox.flag('INBOX', await account.mailbox.uidOf('INBOX', mail.subject), ['Junk', '\\Seen']);
  await account.moveElsewhere(mail, 'INBOX', 'Junk');
  await account.sync();
  expect(account.lessonOf(mail)).toBe('spam from kept');
});

test('without MOVE, two computers that sort at the same moment double nothing', async () => {
  const plain = await startServer('uidplus');
  const account = await trainedAccount(plain);
  const other = await secondComputer(plain, account);
  const spam = letters('spam', 8);
  for (const { source } of spam) await account.mailbox.deliver('INBOX', source);
  // Neither writes anything until both have decided to move the mail.
  const both = Promise.withResolvers();
  const arrived = new Set();
  plain.intercept = async (command, connection) => {
    if (!/^UID (STORE|COPY)/.test(command)) return;
    if (arrived.add(connection).size === 2) both.resolve();
    await both.promise;
  };
  await Promise.all([account.sync(), other.sync()]);
  const junk = (await account.mailbox.list('Junk')).filter(isLive).map(({ subject }) => subject);
  expect(spam.map(({ subject }) => junk.filter((known) => known === subject).length)).toEqual(
    spam.map(() => 1),
  );
  await plain.stop();
});

describe('mail that the provider junks and a phone rescues unread', () => {
  test('stays, though other mail arrives before the next sync', async () => {
    const account = await trainedAccount(server);
    const rescued = letter('spam');
    await account.mailbox.deliver('Junk', rescued.source);
    await account.moveElsewhere(rescued, 'Junk', 'INBOX');
    await account.receive(letter('good'), letter('good'));
    expect(await account.folderOf(rescued)).toBe('INBOX');
  });

  test('is not suspected where what left Junk went to Trash', async () => {
    const account = await trainedAccount(server);
    const binned = letter('spam');
    await account.mailbox.deliver('Junk', binned.source);
    await account.moveElsewhere(binned, 'Junk', 'Trash');
    const date = new Date(Date.now() + 2000);
    const spam = letter('spam');
    await account.mailbox.deliver('INBOX', spam.source, { date });
    await account.sync();
    expect(await account.folderOf(spam)).toBe('Junk');
  });
});

test('a move by mistake in another client, put back, leaves labels and trust as they were', async () => {
  const account = await trainedAccount(server, {
    prepare: ({ address, fill }) =>
      fill('Sent', [letter('good', { From: address, To: 'friend@home.example' })]),
  });
  const mail = letter('good', { From: 'friend@home.example' });
  await account.receive(mail);
  const before = storedMeanings(account.home);
  await account.moveElsewhere(mail, 'INBOX', 'Junk');
  await account.sync();
  expect(storedMeanings(account.home).trust).not.toEqual(before.trust);
  await account.moveElsewhere(mail, 'Junk', 'INBOX');
  await account.sync();
  expect(storedMeanings(account.home)).toEqual(before);
});

test('a clock that is weeks ahead, and then put right, stops no move', async () => {
  const account = await trainedAccount(server);
  for (const days of [15, 15, 0, 0]) {
    setClockAhead(days);
    expect(await caught(account, letters('spam', 2))).toBe(2);
  }
});

describe('a message that the server would not give', () => {
  async function start() {
    const account = await trainedAccount(server);
    const mail = letter('receipt');
    const uid = await account.mailbox.deliver('INBOX', mail.source);
    server.intercept = (command) =>
      new RegExp(`^UID FETCH ${uid}\\b.*BODY`).test(command) ? 'NO Cannot read it' : undefined;
    onTestFinished(server.reset);
    await account.receive(letter('good'));
    const standIn = (await account.engine.listAll(null)).find(
      (row) => row.uid === uid && row.folder === 'INBOX',
    );
    expect(standIn.basis).toBe('unreadable');
    return { account, mail, standIn };
  }

  test('is asked for again', async () => {
    const { account, mail, standIn } = await start();
    server.reset();
    await syncEverything(account, server.password);
    expect(await account.row(mail)).toMatchObject({ id: standIn.id, fromAddress: mail.from });
  });

  test.for([true, false])(
    'moves when it is marked, with no other download (given by then: %s)',
    async (isGiven) => {
      const { account, mail, standIn } = await start();
      if (isGiven) server.reset();
      await account.requests.mark({ ids: [standIn.id], label: 'spam' });
      server.commands.length = 0;
      await account.sync();
      expect(await account.folderOf(mail)).toBe('Junk');
      expect(server.commands.filter((command) => /^UID FETCH \d+[:,].*BODY/.test(command))).toEqual([]);
      expect(account.lessonOf(mail)).toBe(isGiven ? 'spam from correction' : null);
    },
  );
});
