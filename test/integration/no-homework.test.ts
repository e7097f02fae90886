import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { clock, DAY } from '../../main/engine/time.ts';
import { startDovecot } from '../support/dovecot.ts';
import { runCli } from '../support/launch.ts';
import { letter, letters } from '../support/letters.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const realTime = clock.now;
afterEach(() => void (clock.now = realTime));

async function after(days, account) {
  const before = clock.now;
  clock.now = () => before() + days * DAY;
  await account.sync();
}

async function junk(account, ...mail) {
  for (const { source } of mail) await account.mailbox.deliver('Junk', source);
  await account.sync();
}

async function read(account, ...mail) {
  for (const { subject } of mail) {
    await account.mailbox.flag('INBOX', await account.mailbox.uidOf('INBOX', subject), ['\\Seen']);
  }
  await account.sync();
}

describe('what the provider junks', () => {
  test('starts the sorting within days, with no correction', async () => {
    const account = await trainedAccount(server, { spam: 5 });
    const [left, tooEarly, later] = [letters('spam', 8), letter('spam'), letter('spam')];
    await junk(account, ...left);
    await after(1, account);
    await account.receive(tooEarly);
    expect([account.lessonOf(left[0]), await account.folderOf(tooEarly)]).toEqual([null, 'INBOX']);

    await after(1.1, account);
    await account.receive(later);
    expect(new Set(left.map(account.lessonOf))).toEqual(new Set(['spam from kept']));
    expect(await account.folderOf(later)).toBe('Junk');
  });

  test('teaches nothing if it looks good, was rescued, or was put there by Mailsift', async () => {
    const account = await trainedAccount(server);
    const [good, rescued, sorted, rescuedLate] = [letter('good'), ...letters('spam', 3)];
    await junk(account, good, rescued, rescuedLate);
    await account.receive(sorted);
    await account.moveElsewhere(rescued, 'Junk', 'INBOX');
    await account.sync();
    await after(3, account);
    expect(await account.folderOf(sorted)).toBe('Junk');
    expect([good, sorted, rescued, rescuedLate].map(account.lessonOf)).toEqual([
      null,
      null,
      'good from client',
      'spam from kept',
    ]);

    await account.moveElsewhere(rescuedLate, 'Junk', 'INBOX');
    await account.sync();
    expect(account.lessonOf(rescuedLate)).toBe('good from client');
  });
});

describe('reading', () => {
  test("a stranger's message teaches nothing, and reading their next one does", async () => {
    const account = await trainedAccount(server);
    const [first, second] = letters('receipt', 2, { From: 'orders@shop.example' });
    for (const mail of [first, second]) {
      await account.receive(mail);
      await read(account, mail);
      await after(1.5, account);
    }
    expect([first, second].map(account.lessonOf)).toEqual([null, 'good from kept']);
  });

  test('and keeping mail for days takes it out of Unsure, until it is marked unread', async () => {
    const account = await trainedAccount(server, { good: 5, spam: 0 });
    const [kept, unread, justRead] = letters('receipt', 3);
    const asked = async () => {
      const { rows } = await account.requests.list({ view: 'unsure', accountId: null, offset: 0, limit: 50 });
      const ids = rows.flatMap((row) => row.ids);
      return Promise.all(
        [kept, unread, justRead].map(async (mail) => ids.includes((await account.row(mail)).id)),
      );
    };
    await account.receive(kept, unread, justRead);
    await read(account, kept);
    await after(2, account);
    expect(await asked()).toEqual([true, true, true]);
    await after(2, account);
    await read(account, justRead);
    expect(await asked()).toEqual([false, true, true]);

    await account.mailbox.unflag('INBOX', await account.mailbox.uidOf('INBOX', kept.subject), ['\\Seen']);
    await account.sync();
    expect(await asked()).toEqual([true, true, true]);
  });
});

test("a sender's history counts their mail once, and knows the first contact", async () => {
  const account = await trainedAccount(server);
  const [first, second] = letters('receipt', 2, { From: 'orders@shop.example' });
  const answer = letter('good', { From: 'ann@new.example' });
  const question = letter('good', { From: account.address, To: 'ann@new.example' });
  const yesterday = { date: new Date(Date.now() - DAY) };
  await account.mailbox.deliver('Sent', question.source, yesterday);
  await account.mailbox.deliver('INBOX', first.source, yesterday);
  await account.mailbox.deliver('Junk', first.source, yesterday);
  await account.receive(second, answer);
  await read(account, first);
  await account.mark(second, 'spam');

  const ids = await Promise.all([first, second, answer].map(async (mail) => (await account.row(mail)).id));
  const details = await Promise.all(ids.map((id) => account.requests.message({ id })));
  const shop = { received: 2, read: 1, answered: 0, junked: 1, writtenTo: 0 };
  expect(details.map(({ history }) => history)).toEqual([
    { ...shop, firstContact: true },
    { ...shop, firstContact: false },
    { received: 1, read: 0, answered: 0, junked: 0, writtenTo: 1, firstContact: false },
  ]);
  const { stdout } = await runCli(['list', '--json'], { home: account.home });
  const listed = stdout.trim().split('\n').map(JSON.parse);
  expect(ids.map((id) => listed.find((row) => row.id === id).firstContact)).toEqual([true, false, false]);
});
