import { afterAll, beforeAll, expect, test } from 'vitest';
import { startDovecot } from '../support/dovecot.ts';
import { checkedBy, letters, OWN_SERVER, sourcesOf } from '../support/letters.ts';
import { addressOf, ALERTS, PROMOTIONS, RECEIPTS, shopLetter, shopLetters } from '../support/shop-mail.ts';
import { addAccount, eventually, makeHome, openWindow } from './window.ts';

const ADDRESS = 'robin@example.com';
const DAY = 86_400_000;
const [BOOKS, OUTDOORS, PIZZA, CINEMA, CLOTHES] = PROMOTIONS;
const home = makeHome();
let server, mailbox, ui;

// No sender here offers one click, so that nothing is contacted: pages and messages are only recorded.
const mailings = (shop, count, leaving = 'page') => shopLetters([shop], count, { leaving });
const receipts = shopLetters(RECEIPTS, 12);
const clothes = mailings(CLOTHES, 6);
const countIn = async (folder) =>
  (await mailbox.folders()).includes(folder) ? (await mailbox.list(folder)).length : 0;
const siteOf = ([name]) => addressOf(name).split('@')[1];
const chosen = () => ui.rows.locator('[aria-pressed=true]').allTextContents();

beforeAll(async () => {
  server = await startDovecot();
  mailbox = server.mailbox(ADDRESS);
  const fill = (folder, mail) => server.fill(ADDRESS, folder, sourcesOf(mail));
  fill('INBOX', letters('good', 40, checkedBy(OWN_SERVER, 'pass', 'colleagues.example')));
  fill('INBOX', [...mailings(BOOKS, 12), ...mailings(OUTDOORS, 10), ...mailings(PIZZA, 8, 'message')]);
  fill('INBOX', [...mailings(CINEMA, 7), ...receipts]);
  fill('Junk', letters('spam', 40, checkedBy(OWN_SERVER, 'none', 'offers.example')));
  fill('Receipts', shopLetters(RECEIPTS, 2));
  for (const [weeks, { source }] of clothes.entries())
    await mailbox.deliver('INBOX', source, { date: new Date(Date.now() - (weeks * 7 + 1) * DAY) });
  await addAccount(home, server, ADDRESS, '--review-only');
  ui = await openWindow(home);
  await ui.synced(1);
});

afterAll(async () => {
  await ui?.close();
  await server.stop();
  home.remove();
});

test('First look leads to Subscriptions, where one key decides a sender, and undo takes it back', async () => {
  const found = ui.page.getByRole('group', { name: 'Newsletters and promotions in the Inbox' });
  await found.getByText('43').waitFor();
  await ui.button('Clear them', found).click();
  await eventually(() => ui.rows.count()).toBe(5);
  expect(await ui.row('Moss and Fern').textContent()).toContain('6 messagesWeekly · None opened');
  expect(await ui.accessibilityFindings()).toEqual([]);

  await ui.press('l');
  await ui.toast.getByText('Alder Books').waitFor();
  await eventually(() => countIn('Later')).toBe(12);
  await ui.press('e');
  await eventually(chosen).toEqual(['Later', 'Keep']);
  await mailbox.deliver('INBOX', mailings(BOOKS, 1)[0].source);
  await eventually(() => countIn('Later')).toBe(13);

  await ui.press('z');
  await ui.press('z');
  await eventually(chosen).toEqual([]);
  await eventually(() => countIn('Later')).toBe(0);
});

test('Stop opens the way out of one sender, leaves those of a selection in their rows, and shows who kept sending', async () => {
  await ui.row('Alder Books').getByText('13 messages').click();
  await ui.press('s');
  await ui.toast.getByText(`Finish unsubscribing at ${siteOf(BOOKS)}`).waitFor();
  for (const key of ['x', 'j', 'x', 's']) await ui.press(key);
  await ui.toast.getByText('Not unsubscribed yet: 2').waitFor();
  await ui.button(`Write to leave@${siteOf(PIZZA)}`).click();
  await eventually(async () => (await ui.outgoing()).links).toEqual([
    `https://${siteOf(BOOKS)}/leave`,
    `mailto:leave@${siteOf(PIZZA)}?subject=remove%20me&body=unsubscribe`,
  ]);
  await mailbox.deliver('INBOX', mailings(OUTDOORS, 1)[0].source);
  await ui.row('Gale Outdoors').getByText('Kept sending: 1').waitFor();
  await eventually(() => countIn('Later')).toBe(32);
  expect(await ui.accessibilityFindings()).toEqual([]);
});

test('the reader tells of the sender and decides about them, and Spam suggests Stop', async () => {
  await ui.read(clothes[0].subject);
  const sender = ui.reader.getByRole('region', { name: 'Sender' });
  await sender.getByText('All from this sender').waitFor();
  expect(await ui.reader.getByText(/6 messages/).count()).toBe(1);
  expect(await ui.accessibilityFindings()).toEqual([]);
  const rules = async () =>
    (await ui.request('senders'))
      .filter(({ kind }) => kind !== 'own')
      .map(({ kind, pattern }) => `${kind} ${pattern}`);
  await ui.button('Allow', sender).click();
  await eventually(rules).toEqual([`allow ${addressOf(CLOTHES[0])}`]);
  await sender.getByRole('button', { name: 'Allow', pressed: true }).click();
  await eventually(rules).toEqual([]);

  await ui.button('Spam', ui.reader).click();
  await ui.button('Stop Moss and Fern instead', ui.toast).click();
  await eventually(() => countIn('Later')).toBe(38);
  await eventually(() => countIn('Junk')).toBe(40);

  await ui.read(receipts[0].subject);
  await ui.button('All from this sender').click();
  await eventually(() => ui.rows.count()).toBeGreaterThan(5);
  expect(await ui.page.getByRole('grid').getAttribute('aria-rowcount')).toBe('14');
});

test('the Inbox is filtered by kind, which one switch files and the reader corrects', async () => {
  await ui.goTo('Inbox');
  await ui.button('Bulk').click();
  await eventually(() => ui.rows.count()).toBe(7);
  expect(await ui.accessibilityFindings()).toEqual([]);
  await ui.reader.getByLabel('Kind').selectOption('Personal');
  await ui.page.getByRole('switch', { name: 'File newsletters and promotions' }).click();
  await ui.sees('6 such messages are in the Inbox');
  await ui.button('File the old ones too').click();
  await eventually(() => countIn('Newsletters')).toBe(6);
  await mailbox.deliver('INBOX', mailings(CINEMA, 1)[0].source);
  await eventually(() => countIn('Newsletters')).toBe(7);
});

test('a category says that it has too few examples, and then files new and old mail, but no fresh code', async () => {
  await ui.openSettings('Accounts');
  await ui.page.getByText('Folders and categories').click();
  await ui.field('Receipts').selectOption({ index: 2 });
  await ui.sees('Receipts has 2 examples');
  expect(await ui.accessibilityFindings()).toEqual([]);
  for (const { source } of shopLetters(RECEIPTS, 12)) await mailbox.deliver('Receipts', source);
  for (const { source } of [shopLetter(ALERTS[0]), shopLetter(RECEIPTS[3])])
    await mailbox.deliver('INBOX', source);
  await eventually(() => countIn('Receipts')).toBe(15);
  await ui.goTo('Receipts');
  await ui.sees('12 such messages are in the Inbox');
  await ui.button('File the old ones too').click();
  await eventually(() => countIn('Receipts')).toBe(27);
});
