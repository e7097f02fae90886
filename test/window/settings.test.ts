import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mboxOf, note, treeOf } from '../support/mail-files.ts';
import { letter } from './mail.ts';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { eventually } from './window.ts';

let ui, home, accounts, mailbox;
withSortedMailboxes((world) => ({ ui, home, accounts, mailbox } = world));

const overview = () => ui.request('overview');
const card = (name) => ui.page.getByRole('region', { name, exact: true });

test('insights show the engine’s own figures, both thresholds and what accounts share', async () => {
  await ui.goTo('Insights');
  await ui.sees('No new mail has arrived');
  for (const { source } of accounts[0].later) await mailbox.deliver('INBOX', source);
  const charted = async () =>
    (await card('Mail sorted').getByRole('definition').allTextContents()).map(Number);
  await eventually(async () => (await charted()).reduce((sum, count) => sum + count, 0)).toBe(
    accounts[0].later.length,
  );
  const { days } = await ui.request('insights', { accountId: null });
  const totals = ['good', 'unsure', 'spam'].map((verdict) =>
    days.reduce((sum, day) => sum + day[verdict], 0),
  );
  expect(await charted()).toEqual(totals);
  await card('How mail scores')
    .getByText(/^Unsure > /)
    .waitFor();
  await card('How mail scores')
    .getByText(/^Spam > /)
    .waitFor();
  const [first, second] = (await overview()).accounts;
  const shares = [first.model.relevance[second.address], second.model.relevance[first.address]];
  expect(await ui.page.getByRole('cell', { name: '%' }).allTextContents()).toEqual(
    shares.map((share) => `${Math.round(share * 100)}%`),
  );
});

test('each caution shows what it would have done, and sharing can be turned off', async () => {
  await ui.openSettings('Sorting');
  const eager = ui.page.getByRole('radio', { name: /^Eager/ });
  await eager
    .getByText(String((await ui.request('cautionPreview')).eager.spam), { exact: true })
    .first()
    .waitFor();
  await eager.click();
  await ui.page.getByRole('switch', { name: 'Let accounts learn' }).click();
  await eventually(async () => (await overview()).settings).toMatchObject({
    caution: 'eager',
    sharing: false,
  });
  await ui.goTo('Insights');
  await ui.sees('each account learns alone');
  await ui.request('updateSettings', { caution: 'normal', sharing: true });
});

test('a blocked sender’s mail goes to the folder chosen as Junk', async () => {
  await mailbox.create('Rubbish');
  await ui.openSettings('Senders');
  await ui.field('Address or domain').fill('not an address');
  await ui.button('Block').click();
  await ui.page.getByRole('alert').waitFor();
  await ui.field('Address or domain').fill('Pest.example');
  await ui.button('Block').click();
  await card('Blocked').getByText('pest.example').waitFor();

  await ui.press('ControlOrMeta+r');
  await ui.openSettings('Accounts');
  const account = card(accounts[0].address);
  await account.getByRole('switch', { name: 'Move new spam' }).click();
  await account.getByText('Folders and categories').click();
  await account.getByLabel('Junk folder').selectOption({ label: 'Rubbish' });
  await eventually(() => account.getByLabel('Junk folder').locator(':checked').textContent()).toBe('Rubbish');
  await mailbox.deliver('INBOX', letter({ from: 'x@pest.example', subject: 'Me again' }));
  await eventually(() => mailbox.subjects('Rubbish')).toEqual(['Me again']);
  await account.getByLabel('Junk folder').selectOption({ label: 'Find automatically' });

  await ui.openSettings('Senders');
  await ui.button('Remove pest.example').click();
  await card('Blocked').getByText('Nobody here.').waitFor();
});

test('a category gets its own view, from which a suggestion is filed', async () => {
  await ui.openSettings('Accounts');
  const account = card(accounts[0].address);
  await account.getByText('Folders and categories').click();
  await account.getByLabel('Receipts').selectOption({ label: 'Suggest' });
  const before = await mailbox.list('Receipts');
  await ui.goTo('Receipts');
  await mailbox.deliver('INBOX', Buffer.concat([Buffer.from('X-Copy: 2\r\n'), before[0].source]));
  await ui.row(before[0].subject).first().click();
  await ui.button('File in Receipts').click();
  await eventually(async () => (await mailbox.list('Receipts')).length).toBe(before.length + 1);
});

test('files are learnt once, and data goes out and comes back through native dialogs', async () => {
  const mbox = join(home.root, 'old spam.mbox');
  const messages = ['Cheap watches', 'Cheaper pills'].map(
    (subject) => `From x Thu Jan  1 00:00:00 2026\n${letter({ subject, text: subject })}\n`,
  );
  writeFileSync(mbox, messages.join(''));
  await ui.openSettings('Your data');
  await ui.choosePath(mbox);
  const learnSpam = ui.button('Choose files…', ui.page.getByRole('group', { name: 'Learn spam' }));
  await learnSpam.click();
  await ui.sees('Found 2 spam and 0 good to learn.');
  await ui.button('Cancel').click();
  await learnSpam.click();
  await ui.sees('Found 2 spam and 0 good to learn.');
  await ui.button('Learn these').click();
  await ui.sees('Learnt 2 spam and 0 good.');
  await learnSpam.click();
  await ui.sees('Found nothing to learn.');
  await ui.sees('Skipped 2: already known');

  await ui.choosePath(
    treeOf({ Inbox: mboxOf(note('a')), Junk: mboxOf(note('b')), Trash: mboxOf(note('c')) }),
  );
  await ui.button('Choose a folder…', ui.page.getByRole('group', { name: 'Learn a whole mailbox' })).click();
  await ui.sees('Found 1 spam and 1 good to learn.');
  await ui.sees('Skipped 1: trash or deleted mail');
  await ui.choosePath(mbox);

  await ui.button('Import…').click();
  await ui.toast.getByText(/is not a Mailsift export/).waitFor();

  await ui.request('updateSettings', { caution: 'careful' });
  await ui.choosePath(join(home.root, 'all.mailsift'));
  await ui.button('Export…').click();
  await ui.toast.getByText('Exported to').waitFor();
  await ui.request('updateSettings', { caution: 'normal' });
  await ui.button('Import…').click();
  await ui.toast.getByText('Imported').waitFor();
  // What was chosen on this computer stays.
  expect((await overview()).settings.caution).toBe('normal');
});

test('start at login adds and removes an autostart entry', async () => {
  const entry = join(home.root, 'config', 'autostart', 'mailsift.desktop');
  await ui.openSettings('General');
  const toggle = ui.page.getByRole('switch', { name: 'Start at login' });
  await toggle.click();
  await eventually(() => toggle.isChecked()).toBe(true);
  await eventually(() => existsSync(entry)).toBe(true);
  expect(readFileSync(entry, 'utf8')).toContain('"--hidden"');
  await toggle.click();
  await eventually(() => existsSync(entry)).toBe(false);
});

const PLACES = ['summary', 'unsure', 'spam', 'rescue', 'inbox', 'activity', 'insights', 'settings'];

test.each([
  { theme: 'Light', language: 'English', size: [900, 600, 1], tag: 'en', background: 'rgb(255, 255, 255)' },
  { theme: 'Dark', language: '简体中文', size: [900, 600, 2], tag: 'zh-CN', background: 'rgb(23, 24, 28)' },
])(
  'every screen fits and passes axe: $theme, $language, $size',
  async ({ theme, language, size, tag, background }) => {
    await ui.openSettings('General');
    await ui.field('Appearance').selectOption({ label: theme });
    await ui.field('Language').selectOption({ label: language });
    await ui.resize(...size);
    await eventually(() =>
      ui.page.evaluate(() => [
        document.documentElement.lang,
        getComputedStyle(document.body).backgroundColor,
      ]),
    ).toEqual([tag, background]);

    async function check(screen) {
      expect(await ui.accessibilityFindings(), screen).toEqual([]);
      const overflowing = await ui.page.evaluate(() =>
        [...document.querySelectorAll('main, .page, .list-pane, .message')]
          .filter((pane) => pane.scrollWidth > pane.clientWidth + 1)
          .map((pane) => pane.className),
      );
      expect(overflowing, screen).toEqual([]);
    }
    for (const place of PLACES) {
      await ui.sidebar.locator(`[href="#${place}"]`).click();
      await ui.page.locator('.row, .card, .placeholder').first().waitFor();
      await check(place);
    }
    for (const tab of await ui.page.getByRole('tab').all()) {
      await tab.click();
      await check(await tab.textContent());
    }
    await ui.sidebar.locator('[href="#spam"]').click();
    await ui.rows.first().click();
    await ui.reader.locator('.why').waitFor();
    await check('reader');
    await ui.press('?');
    await ui.dialog.waitFor();
    await check('help');
    await ui.press('Escape');
  },
);
