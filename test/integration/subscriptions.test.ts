import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { openEngine } from '../../main/engine/engine.ts';
import { clock, DAY, MINUTE } from '../../main/engine/time.ts';
import { commandLine, scratchFolder } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';
import { letter, sourcesOf } from '../support/letters.ts';
import { addressOf, ALERTS, PROMOTIONS, RECEIPTS, shopLetter, shopLetters } from '../support/shop-mail.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const [BOOKS, OUTDOORS, PIZZA, CINEMA] = PROMOTIONS;
const mailing = (shop, leaving = 'oneClick', more = {}) => shopLetter(shop, { leaving, ...more });
const subjectsOf = (mail) => mail.map(({ subject }) => subject).sort();

/** A review-only account with mailings from four shops. Its unsubscribe requests end in `posted`. */
async function subscriber({ status = 200, extra = [] } = {}) {
  const mail = {
    books: shopLetters([BOOKS], 6, { leaving: 'oneClick' }),
    outdoors: shopLetters([OUTDOORS], 8, { leaving: 'page' }),
    pizza: shopLetters([PIZZA], 3, { leaving: 'message' }),
    cinema: shopLetters([CINEMA], 2, { leaving: 'none' }),
    receipt: shopLetter(RECEIPTS[0]),
  };
  const posted = [];
  const account = await trainedAccount(server, {
    moving: false,
    postUnsubscribe: async (url) => (posted.push(url.href), status),
    prepare({ fill }) {
      fill('INBOX', [
        ...mail.books,
        ...mail.pizza,
        ...mail.cinema,
        mail.receipt,
        ...mail.outdoors.slice(6),
        ...extra,
      ]);
      fill('INBOX', mail.outdoors.slice(0, 6), { seen: true });
    },
  });
  const { requests, accountId, mailbox } = account;
  const idOf = ([name]) => ({ accountId, sender: addressOf(name) });
  const listed = async () => (await requests.subscriptions({ accountId, limit: 50 })).rows;
  return {
    ...account,
    mail,
    posted,
    idOf,
    listed,
    of: async (shop) => (await listed()).find(({ sender }) => sender === idOf(shop).sender),
    later: async () =>
      (await mailbox.folders()).includes('Later') ? (await mailbox.subjects('Later')).sort() : [],
    async choose(choice, ...shops) {
      const action = await requests.choose({ senders: shops.map(idOf), choice });
      await account.sync();
      return action;
    },
    async undo(target = {}) {
      await requests.undo(target);
      await account.sync();
    },
  };
}

test('bulk senders are listed with the most unread mail first, without their receipts or forgeries', async () => {
  const account = await subscriber({ extra: [mailing(BOOKS, 'page', { result: 'fail' })] });
  expect(
    (await account.listed()).map(({ name, messages, unread, choice }) => [name, messages, unread, choice]),
  ).toEqual([
    ['Alder Books', 6, 6, null],
    ['Hearth Pizza', 3, 3, null],
    ['Gale Outdoors', 8, 2, null],
    ['Lumen Cinema', 2, 2, null],
  ]);
});

test.for([
  ['keep', 'INBOX'],
  ['later', 'Later'],
])('%s does not cover spam that lacks its sender’s usual authentication', async ([choice, place]) => {
  const UNSIGNED = PROMOTIONS[4];
  const account = await subscriber({
    extra: shopLetters([UNSIGNED], 3, { leaving: 'page', result: 'none' }),
  });
  await account.choose(choice, BOOKS, UNSIGNED);
  const spammy = ([name], result) => {
    const { subject, source } = letter('spam');
    return mailing([name, subject, source.split('\r\n\r\n')[1]], 'page', { result });
  };
  const mail = [spammy(BOOKS, 'none'), spammy(BOOKS, 'pass'), spammy(UNSIGNED, 'none')];
  for (const { source } of mail) await account.mailbox.deliver('INBOX', source);
  await account.engine.sync([account.accountId], 'look');
  for (const one of mail) {
    const judged = { verdict: 'spam', basis: 'model', modelBasis: 'model', sparedAtScore: null };
    account.store.messages.update((await account.row(one)).id, judged);
  }
  await account.requests.updateAccount({ accountId: account.accountId, moving: true });
  await account.sync();
  expect(await Promise.all(mail.map(account.folderOf))).toEqual(['Junk', place, place]);
});

describe('Later', () => {
  test('moves old and new mail, leaves receipts, codes and stars, and teaches nothing', async () => {
    const account = await subscriber();
    const { mail, mailbox, store } = account;
    const [starred, ...plain] = mail.books;
    await mailbox.flag('INBOX', await mailbox.uidOf('INBOX', starred.subject), ['\\Flagged']);
    await account.sync();
    const { revision } = store.examples.state();
    await account.choose('later', BOOKS);
    const [next, receipt, code] = [
      mailing(BOOKS),
      shopLetter(RECEIPTS[0], { leaving: 'oneClick' }),
      mailing(ALERTS[0]),
    ];
    await account.receive(next, receipt, code);
    await account.sync();

    expect(await account.later()).toEqual(subjectsOf([...plain, next]));
    expect((await mailbox.list('Later')).flatMap(({ flags }) => flags)).not.toContain('\\Seen');
    expect(await account.of(BOOKS)).toMatchObject({ choice: 'later', messages: 7, inInbox: 1 });
    expect([store.examples.state().revision, account.posted]).toEqual([revision, []]);
  });

  test('is undone whole, with the mail that has come since', async () => {
    const account = await subscriber();
    await account.choose('later', BOOKS, PIZZA);
    await account.receive(mailing(BOOKS));
    await account.undo();
    await account.receive(mailing(PIZZA));
    expect(await account.later()).toEqual([]);
    expect((await account.listed()).map(({ choice }) => choice)).toEqual([null, null, null, null]);
  });

  test('lets a message stay that was put back, here or in another client', async () => {
    const account = await subscriber();
    await account.choose('later', BOOKS);
    const [entry] = (await account.requests.activity({ accountId: null, offset: 0, limit: 1 })).entries;
    await account.undo({ entryId: entry.id });
    const other = account.mail.books.find(({ subject }) => subject !== entry.subject);
    await account.moveElsewhere(other, 'Later', 'INBOX');
    await account.sync();
    await account.sync();
    expect([await account.folderOf(entry), await account.folderOf(other)]).toEqual(['INBOX', 'INBOX']);
    expect(await account.of(BOOKS)).toMatchObject({ choice: 'later', messages: 6, inInbox: 2 });

    await account.choose('stop', BOOKS);
    await account.sync();
    expect([await account.folderOf(entry), await account.folderOf(other)]).toEqual(['INBOX', 'INBOX']);
  });

  test('learns nothing from a message that slipped into Junk and was put back', async () => {
    const account = await subscriber();
    const [mail] = account.mail.books;
    await account.choose('later', BOOKS);
    await account.sync();
    const before = account.lessonOf(mail);
    await account.moveElsewhere(mail, 'Later', 'Junk');
    await account.sync();
    expect(account.lessonOf(mail)).toBe('spam from client');
    await account.moveElsewhere(mail, 'Junk', 'Later');
    const atNextSurvey = vi.spyOn(clock, 'now').mockImplementation(() => Date.now() + 11 * MINUTE);
    await account.sync().finally(() => atNextSurvey.mockRestore());
    expect(account.lessonOf(mail)).toBe(before);
  });

  test('follows its folder when that is renamed, and what is read or deleted there', async () => {
    const account = await subscriber();
    const { mailbox, mail } = account;
    await account.choose('later', BOOKS);
    await account.sync();
    await (await mailbox.connection()).mailboxRename('Later', 'Some day');
    const next = mailing(BOOKS);
    await account.receive(next);
    expect(await account.folderOf(next)).toBe('Some day');

    await mailbox.flag('Some day', await mailbox.uidOf('Some day', mail.books[0].subject), ['\\Seen']);
    await mailbox.purge('Some day', await mailbox.uidOf('Some day', mail.books[1].subject));
    const atNextSurvey = vi.spyOn(clock, 'now').mockImplementation(() => Date.now() + 11 * MINUTE);
    await account.sync().finally(() => atNextSurvey.mockRestore());
    expect(await account.of(BOOKS)).toMatchObject({ messages: 6, unread: 5 });
  });

  test('starts a new folder when its own has been put in Trash', async () => {
    const account = await subscriber();
    await account.choose('later', BOOKS);
    const client = await account.mailbox.connection();
    await client.mailboxRename('Later', ['Trash', 'Later']);
    const next = mailing(BOOKS);
    await account.receive(next);
    expect(await account.folderOf(next)).toBe('Later');
  });

  test('gives way to a block', async () => {
    const account = await subscriber();
    await account.choose('later', BOOKS);
    await account.requests.updateAccount({ accountId: account.accountId, moving: true });
    await account.requests.addSender({ accountId: null, pattern: addressOf(BOOKS[0]), kind: 'block' });
    const next = mailing(BOOKS);
    await account.receive(next);
    expect(await account.folderOf(next)).toBe('Junk');
  });
});

test('after any choices and undos, mail lies where the choice that stands puts it', async () => {
  const account = await subscriber();
  const shops = [BOOKS, PIZZA];
  const sent = [[...account.mail.books], [...account.mail.pizza]];
  const history = [[null, null]];
  const step = fc.tuple(fc.constantFrom('keep', 'later', 'stop', 'undo', 'undo', 'arrive'), fc.nat(1));
  for (const [what, at] of await fc.sample(step, { seed: 3, numRuns: 24 })) {
    if (what === 'arrive') await account.receive(sent[at][sent[at].push(mailing(shops[at])) - 1]);
    else if (what !== 'undo') {
      await account.choose(what, shops[at]);
      history.push(history.at(-1).with(at, what));
    } else if (history.length > 1) {
      await account.undo();
      history.pop();
    }
    const choices = history.at(-1);
    expect([(await account.of(BOOKS)).choice, (await account.of(PIZZA)).choice]).toEqual(choices);
    expect(await account.later()).toEqual(
      subjectsOf(sent.filter((_, shop) => ['later', 'stop'].includes(choices[shop])).flat()),
    );
  }
});

describe('Stop', () => {
  const stop = async (account, ...shops) => {
    await account.choose('stop', ...shops);
    const leavings = await account.requests.leave({ senders: shops.map(account.idOf) });
    return leavings.map(({ state, address }) => `${state} ${address}`);
  };
  const siteOf = ([name]) => addressOf(name).split('@')[1];

  test('takes the best way out that each sender offers, once, and shows who kept sending', async () => {
    const account = await subscriber();
    expect(await stop(account, BOOKS, OUTDOORS, PIZZA, CINEMA)).toEqual([
      `sent https://${siteOf(BOOKS)}/leave`,
      `to-open https://${siteOf(OUTDOORS)}/leave`,
      `to-open mailto:leave@${siteOf(PIZZA)}?subject=remove%20me&body=unsubscribe`,
      'none ',
    ]);
    await stop(account, BOOKS);
    expect(account.posted).toHaveLength(1);
    expect(await account.later()).toHaveLength(19);

    await account.receive(mailing(BOOKS));
    expect((await account.listed()).map(({ sinceStop }) => sinceStop)).toEqual([1, 0, 0, 0]);
    await account.undo();
    await account.undo();
    expect(await account.of(BOOKS)).toMatchObject({ choice: null, inInbox: 7, leaving: { state: 'sent' } });
  });

  test('offers the page where the request is refused, or the link in the text', async () => {
    const shop = PROMOTIONS[4];
    const footer = `<a href="https://${siteOf(shop)}/out?u=7">点此退订</a>`;
    const account = await subscriber({ status: 500, extra: [shopLetter(shop, { footer })] });
    expect(await stop(account, BOOKS, shop)).toEqual([
      `to-open https://${siteOf(BOOKS)}/leave`,
      `to-open https://${siteOf(shop)}/out?u=7`,
    ]);
  });

  test('never answers spam, a sender that was not stopped, or an address on this computer', async () => {
    const shop = PROMOTIONS[4];
    const footer = `<a href="https://localhost:${server.port}/">Unsubscribe</a>`;
    const account = await subscriber({ extra: [shopLetter(shop, { footer })] });
    await expect(account.requests.leave({ senders: [account.idOf(BOOKS)] })).rejects.toMatchObject({
      code: 'bad-input',
    });
    await account.requests.addSender({ accountId: null, pattern: addressOf(BOOKS[0]), kind: 'block' });
    await account.sync();
    expect([await stop(account, BOOKS, shop), account.posted]).toEqual([['none ', 'none '], []]);
  });

  test('is suggested for Spam on the mailing of a long-known sender, and for nothing else', async () => {
    const account = await subscriber();
    await account.mailbox.deliver('INBOX', mailing(BOOKS).source, { date: new Date(Date.now() - 60 * DAY) });
    await account.sync();
    const suggested = async (mail) => {
      const { id } = await account.requests.mark({ ids: [(await account.row(mail)).id], label: 'spam' });
      return (await account.requests.stopInsteadOf({ actionId: id }))?.name;
    };
    const { books, outdoors, receipt } = account.mail;
    expect([await suggested(books[0]), await suggested(outdoors[0]), await suggested(receipt)]).toEqual([
      'Alder Books',
      undefined,
      undefined,
    ]);
  });
});

test('choices travel in an export, and hold for an account that is added afterwards', async () => {
  const account = await subscriber();
  const { accountId, address, requests, mail } = account;
  await account.choose('later', BOOKS);
  await account.choose('stop', PIZZA);
  await requests.leave({ senders: [account.idOf(PIZZA)] });
  await requests.setFiling({ accountId, pile: 'transaction', on: true, path: 'Paperwork' });
  await requests.correctKind({
    ids: [(await account.row(mail.cinema[0])).id],
    kind: 'personal',
    forSender: true,
  });
  const path = join(scratchFolder(), 'export');
  await account.engine.exportData(path);

  const other = await openEngine({ home: scratchFolder(), openBrowser: async () => {} });
  await other.importData(path);
  const login = { login: { kind: 'password' }, password: server.password };
  const added = await other.requests.addAccount({
    address,
    server: server.settings(address),
    ...login,
    moving: false,
  });
  await other.sync([added.accountId], 'sort');
  const arrivals = [mailing(BOOKS), mailing(PIZZA), shopLetter(RECEIPTS[0])];
  for (const { source } of arrivals) await account.mailbox.deliver('INBOX', source);
  await other.sync([added.accountId], 'sort');
  const { rows } = await other.requests.subscriptions({ accountId: null, limit: 50 });
  await other.close();

  const folders = [];
  for (const arrival of arrivals) folders.push(await account.folderOf(arrival));
  expect(folders).toEqual(['Later', 'Later', 'Paperwork']);
  expect(
    Object.fromEntries(rows.map(({ name, choice, leaving }) => [name, [choice, leaving?.state]])),
  ).toEqual({
    'Alder Books': ['later', undefined],
    'Hearth Pizza': ['stop', 'to-open'],
    'Gale Outdoors': [null, undefined],
  });
});

test('the commands list and decide, and move the mail before they exit', async () => {
  const [cli, address] = [commandLine(), 'commands@example.org'];
  const mailbox = server.mailbox(address);
  const [books, pizza] = [BOOKS, PIZZA].map(([name]) => addressOf(name));
  server.fill(
    address,
    'INBOX',
    sourcesOf([...shopLetters([BOOKS, BOOKS, PIZZA], 9, { leaving: 'page' }), shopLetter(RECEIPTS[0])]),
  );
  await cli.addAccount(server, address);
  await cli.ok('sync');
  expect(await cli.json('subscriptions')).toMatchObject([
    { sender: books, name: 'Alder Books', messages: 6, unread: 6, choice: null },
    { sender: pizza, messages: 3 },
  ]);
  expect((await cli.json('list', '--kind', 'transaction')).map(({ kind }) => kind)).toEqual(['transaction']);

  const refused = await cli.run(['subscriptions', 'later', books, 'nobody@shop.example']);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('nobody@shop.example') });
  expect(await cli.ok('subscriptions', 'later', `Books <${books.toUpperCase()}>`)).toContain(
    'moves 6 messages',
  );
  expect(await cli.ok('subscriptions', 'stop', pizza)).toContain(
    `To finish, open https://${pizza.split('@')[1]}/leave`,
  );
  expect([(await mailbox.list('Later')).length, (await mailbox.list('INBOX')).length]).toEqual([9, 1]);
  await cli.ok('undo');
  expect((await cli.json('subscriptions')).map(({ choice, inInbox }) => [choice, inInbox])).toEqual([
    ['later', 0],
    [null, 3],
  ]);
  mailbox.close();
});
