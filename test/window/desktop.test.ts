import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMAND_NAMES } from '../../shared/commands.ts';
import { startDovecot } from '../support/dovecot.ts';
import { startSecretService } from '../support/secret-service.ts';
import { letter } from './mail.ts';
import { eventually, makeHome, openWindow } from './window.ts';

const ADDRESS = 'kim@one.example';
const [WHITE, NEAR_BLACK] = ['rgb(255, 255, 255)', 'rgb(23, 24, 28)'];
const home = makeHome();
let server, keychain, mailbox, ui;

beforeAll(async () => {
  [server, keychain] = await Promise.all([startDovecot(), startSecretService()]);
  mailbox = server.mailbox(ADDRESS);
  await mailbox.deliver('INBOX', letter({ subject: 'Only message' }));
  ui = await openWindow(home, keychain.env);
  await ui.connect(server, ADDRESS);
  await ui.synced(1);
});
afterAll(async () => {
  await ui?.close();
  await Promise.all([server.stop(), keychain.stop()]);
  home.remove();
});

async function restart() {
  await ui.close();
  ui = await openWindow(home, keychain.env);
}

const choose = (id) =>
  ui.app.evaluate(({ Menu }, chosen) => void Menu.getApplicationMenu().getMenuItemById(chosen).click(), id);
const menuItems = () =>
  ui.app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()
      .items.flatMap((menu) => [menu, ...menu.submenu.items])
      .filter(({ type }) => type !== 'separator')
      .map(({ id, label }) => ({ id, label })),
  );
const heading = (name) => ui.page.getByRole('heading', { name, level: 1 }).waitFor();

test('the native menu has every command, and its choices reach the window and the server', async () => {
  expect((await menuItems()).map(({ id }) => id)).toEqual(expect.arrayContaining(COMMAND_NAMES));
  await choose('settings');
  await heading('Settings');
  await choose('help');
  await ui.dialog.getByRole('heading', { name: 'Keyboard shortcuts' }).waitFor();
  await ui.press('Escape');
  await ui.dialog.waitFor({ state: 'detached' });

  await choose('showInbox');
  await heading('Inbox');
  await ui.read('Only message');
  await ui.reader.getByText('Nothing much to say.').waitFor();
  await choose('markSpam');
  await eventually(() => mailbox.subjects('Junk')).toEqual(['Only message']);
  await choose('undo');
  await eventually(() => mailbox.subjects('INBOX')).toEqual(['Only message']);
});

test('the native menu changes language with the window', async () => {
  const inEnglish = async () => (await menuItems()).filter(({ label }) => !/\p{Script=Han}/u.test(label));
  await ui.request('updateSettings', { language: 'zh' });
  await eventually(inEnglish).toEqual([]);
  await ui.request('updateSettings', { language: 'en' });
  await eventually(async () => (await menuItems())[0].label).toBe('File');
});

test('the theme changes at once, outlasts a restart, and can follow the system again', async () => {
  const theme = async () => [
    await ui.app.evaluate(({ nativeTheme }) => nativeTheme.themeSource),
    await ui.page.evaluate(() => getComputedStyle(document.body).backgroundColor),
  ];
  async function pick(label) {
    await ui.openSettings('General');
    await ui.field('Appearance').selectOption({ label });
  }
  const ofSystem = await theme();
  await pick('Light');
  await eventually(theme).toEqual(['light', WHITE]);
  await pick('Dark');
  await eventually(theme).toEqual(['dark', NEAR_BLACK]);
  await restart();
  expect(await theme()).toEqual(['dark', NEAR_BLACK]);
  await ui.openSettings('General');
  await ui.field('Appearance').selectOption({ index: 0 });
  await eventually(theme).toEqual(['system', ofSystem[1]]);
});

test('learning from files goes on when its page is left, and its result is told and kept', async () => {
  const file = join(home.root, 'prize.eml');
  writeFileSync(file, letter({ subject: 'You have won', text: 'Claim your prize today.' }));
  await ui.app.evaluate(({ dialog }, path) => {
    const chosen = new Promise((resolve) => (globalThis.finishChoosing = resolve));
    dialog.showOpenDialog = () => chosen.then(() => ({ canceled: false, filePaths: [path] }));
  }, file);
  await ui.openSettings('Your data');
  await ui.page
    .getByRole('tabpanel')
    .getByRole('group', { name: 'Learn spam' })
    .getByRole('button')
    .first()
    .click();
  await ui.goTo('Inbox');
  await ui.app.evaluate(() => globalThis.finishChoosing());
  await ui.toast.getByText(/Found 1 spam/).waitFor();
  await ui.openSettings('Your data');
  await ui.button('Learn these').click();
  await ui.page
    .getByRole('tabpanel')
    .getByText(/Learnt 1/)
    .waitFor();
});

test('the keychain spares the password at the next start, and its entry leaves with the account', async () => {
  expect(await keychain.count()).toBe(1);
  await restart();
  await mailbox.deliver('INBOX', letter({ subject: 'After the restart' }));
  await ui.goTo('Inbox');
  await ui.row('After the restart').waitFor();

  await ui.goTo('Settings');
  await ui.button('Remove account').click();
  await ui.button('Remove account', ui.dialog).click();
  await ui.button('Try the sample mailboxes').waitFor();
  expect(await keychain.count()).toBe(0);
});
