import { afterAll, beforeAll, expect, test } from 'vitest';
import { startDovecot } from '../support/dovecot.ts';
import { publicMail } from '../support/public-mail.ts';
import { eventually, makeHome, openWindow } from './window.ts';

const ADDRESSES = ['ada@one.example', 'bo@two.example'];
const OLD_MAIL_EACH = 300;

const mail = publicMail(2 * OLD_MAIL_EACH + 150);
const sources = (messages, spam) =>
  messages.filter((message) => message.spam === spam).map(({ source }) => source);
const home = makeHome();
let server, ui;

beforeAll(async () => {
  server = await startDovecot();
  ADDRESSES.forEach((address, index) => {
    const old = mail.slice(index * OLD_MAIL_EACH, (index + 1) * OLD_MAIL_EACH);
    server.fill(address, 'INBOX', sources(old, false), { seen: true });
    server.fill(address, 'Junk', sources(old, true));
  });
  ui = await openWindow(home);
});

afterAll(async () => {
  await ui.close();
  await server.stop();
  home.remove();
});

test('two accounts are connected, new spam moves, and a correction and its undoing reach server and model', async () => {
  await ui.connect(server, ADDRESSES[0]);
  await ui.button('Add another account').click();
  await ui.connect(server, ADDRESSES[1]);
  await ui.sees('Here is what Mailsift found');
  await ui.synced(2);
  const moving = async () => (await ui.request('overview')).accounts.map((account) => account.moving);
  expect(await moving()).toEqual([false, false]);
  await ui.button('Turn on automatic moving').click();
  await eventually(moving).toEqual([true, true]);
  await ui.button('Start reviewing').click();

  const arriving = mail.slice(2 * OLD_MAIL_EACH);
  const [spam, good] = [sources(arriving, true).slice(0, 30), sources(arriving, false).slice(0, 16)];
  for (const [index, address] of ADDRESSES.entries()) {
    const mailbox = server.mailbox(address);
    const junkBefore = (await mailbox.list('Junk')).length;
    const half = (_, place) => place % 2 === index;
    const goodUids = [];
    for (const source of good.filter(half)) goodUids.push(await mailbox.deliver('INBOX', source));
    for (const source of spam.filter(half)) await mailbox.deliver('INBOX', source);
    const listed = async (view) =>
      (await ui.request('list', { view, accountId: index + 1, offset: 0, limit: 200 })).rows;
    await eventually(async () => (await mailbox.list('Junk')).length).toBeGreaterThanOrEqual(junkBefore + 5);
    await eventually(async () =>
      (await listed('spam')).filter(({ fresh, inJunk }) => fresh && !inJunk),
    ).toEqual([]);
    expect((await mailbox.list('INBOX')).map(({ uid }) => uid)).toEqual(expect.arrayContaining(goodUids));
  }

  const { entries } = await ui.request('activity', { accountId: null, offset: 0, limit: 20 });
  const {
    subject,
    account,
    messageId: id,
  } = entries.find((entry) => entry.state === 'done' && /^[\w ]{12,}$/.test(entry.subject));
  const mailbox = server.mailbox(account);
  const inInbox = async () => (await mailbox.subjects('INBOX')).filter((text) => text === subject).length;
  const chance = async () => (await ui.request('message', { id })).explanation.probability;
  const goodExamples = async () =>
    (await ui.request('overview')).accounts.find(({ address }) => address === account).model.goodExamples;
  const [chanceBefore, examplesBefore] = [await chance(), await goodExamples()];

  await ui.goTo('Spam');
  await ui.page.getByRole('searchbox').fill(subject);
  await ui.row(subject).filter({ hasText: 'New' }).first().click();
  await ui.button('Not spam').click();
  await eventually(inInbox).toBe(1);
  await eventually(goodExamples).toBeGreaterThan(examplesBefore);
  expect(await chance()).toBeLessThan(chanceBefore);

  await ui.button('Undo').click();
  await eventually(inInbox).toBe(0);
  await eventually(goodExamples).toBe(examplesBefore);
  await ui.row(subject).first().waitFor();

  const everything = [];
  for (const address of ADDRESSES) {
    for (const folder of ['INBOX', 'Junk']) everything.push(...(await server.mailbox(address).list(folder)));
  }
  expect(everything).toHaveLength(2 * OLD_MAIL_EACH + spam.length + good.length);
  const readAtFirst = sources(mail.slice(0, 2 * OLD_MAIL_EACH), false).length;
  expect(everything.filter(({ flags }) => flags.includes('\\Seen'))).toHaveLength(readAtFirst);
});

test('when the people one knows suddenly all look like spam, Mailsift asks before moving them', async () => {
  const [{ id: accountId, address }] = (await ui.request('overview')).accounts;
  const { rows } = await ui.request('list', { view: 'inbox', accountId, offset: 0, limit: 200 });
  const known = [
    ...new Set(rows.filter((row) => row.verdict === 'good' && !row.unread).map((row) => row.fromAddress)),
  ];
  const surge = sources(mail, true)
    .slice(0, 60)
    .map((source, index) =>
      source.toString('latin1').replace(/^From:.*/im, `From: ${known[index % known.length]}`),
    );
  const inJunk = async () => (await server.mailbox(address).list('Junk')).length;
  server.fill(address, 'INBOX', surge);

  await ui.sees('An unusual share of new mail looks like spam');
  await eventually(async () => (await ui.outgoing()).notices.map(({ body }) => body).join()).toContain(
    'An unusual share',
  );
  const before = await inJunk();
  await ui.button('Move to Junk').click();
  await eventually(inJunk).toBeGreaterThanOrEqual(before + 10);
});
