import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { CAPABILITIES, startDovecot } from '../support/dovecot.ts';
import { runCli, startProgram, windowLaunchOptions } from '../support/launch.ts';
import { isLive } from '../support/syncing.ts';
import { desktopWithTray } from '../support/tray.ts';
import { letter } from './mail.ts';
import { addAccount, eventually, launchApp, makeHome, openWindow, windowOf } from './window.ts';

const ADDRESS = 'kim@one.example';
let server, home, ui;

beforeEach(async () => {
  home = makeHome();
  server = await startDovecot({ capability: CAPABILITIES.neither });
  await server.mailbox(ADDRESS).deliver('INBOX', letter({ subject: 'Hello' }));
});
afterEach(async () => {
  await ui.close();
  await server.stop();
  home.remove();
});

const isVisible = () => ui.native.evaluate((window) => window.isVisible());
const pageProcesses = (app) =>
  app.evaluate(({ app }) => app.getAppMetrics().filter(({ type }) => type === 'Tab').length);
const listed = async () => (await runCli(['list'], { home: home.data })).stdout;
const closeWindow = () => ui.native.evaluate((window) => window.close());

async function openWithTray() {
  await addAccount(home, server, ADDRESS);
  ui = await openWindow(home, desktopWithTray(home.root));
  await ui.synced(1);
}

async function leaveInTray() {
  await closeWindow();
  await eventually(() => pageProcesses(ui.app)).toBe(0);
}

async function startAgain(app = ui.app) {
  const { executablePath, args } = await windowLaunchOptions(home.data);
  expect(await startProgram(executablePath, args, { home: home.data }).result).toMatchObject({ code: 0 });
  ui = await windowOf(app);
  await eventually(isVisible).toBe(true);
}

/** Closes the window, and waits until the page has twice been asked to hand over. */
async function closeAndStay() {
  await ui.page.evaluate(() => {
    window.timesAsked = 0;
    window.mailsift.on('unseen', () => window.timesAsked++);
  });
  await closeWindow();
  await eventually(() => ui.page.evaluate(() => window.timesAsked)).toBeGreaterThan(1);
  expect(await isVisible()).toBe(false);
}

test('in the tray the page ends and mail is still read, and starting again brings the window back', async () => {
  await openWithTray();
  await ui.goTo('Inbox');
  await ui.resize(1000, 700);
  await leaveInTray();

  await server.mailbox(ADDRESS).deliver('INBOX', letter({ subject: 'While closed' }));
  await ui.app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
  await eventually(listed).toContain('While closed');
  expect(await pageProcesses(ui.app)).toBe(0);

  await startAgain();
  await ui.row('While closed').waitFor();
  expect(await ui.page.evaluate(() => innerWidth)).toBe(1000);
});

test('the search, the open message, the ticks and what z undoes all come back, twice over', async () => {
  for (const subject of ['Plan one', 'Plan two', 'Plan three'])
    await server.mailbox(ADDRESS).deliver('INBOX', letter({ subject }));
  await openWithTray();
  await ui.read('Hello');
  await ui.button('Spam').click();
  await ui.toast.waitFor();
  await ui.page.getByRole('searchbox').fill('Plan');
  await eventually(ui.subjects).toHaveLength(3);
  const [, second, third] = await ui.subjects();
  await ui.row(second).getByRole('checkbox').check();
  await ui.row(third).click();
  await ui.shows(third);

  for (let round = 0; round < 2; round++) {
    await leaveInTray();
    await startAgain();
    await ui.shows(third);
    expect(await ui.page.getByRole('searchbox').inputValue()).toBe('Plan');
    expect(await ui.rows.filter({ has: ui.page.locator(':checked') }).allTextContents()).toEqual([
      expect.stringContaining(second),
    ]);
  }
  const inJunk = async () => (await server.mailbox(ADDRESS).list('Junk')).filter(isLive);
  await eventually(inJunk).toHaveLength(1);
  await ui.press('z');
  await eventually(inJunk).toEqual([]);
  await ui.goTo('Spam');
  await ui.goTo('Inbox');
  await eventually(ui.subjects).toContain('Hello');
  expect(await ui.page.getByRole('searchbox').inputValue()).toBe('');
});

test('a page with a half-filled form stays, and one of Settings comes back at its tab', async () => {
  await openWithTray();
  await ui.openSettings('Senders');
  const field = () => ui.page.getByRole('tabpanel').getByRole('textbox');
  await field().fill('half@typ');
  await closeAndStay();
  await startAgain();
  expect(await field().inputValue()).toBe('half@typ');

  await field().fill('');
  await leaveInTray();
  await startAgain();
  await ui.page.getByRole('tab', { name: 'Senders', selected: true }).waitFor();
});

test('a page stays until its export is done, and the next one tells the outcome', async () => {
  await openWithTray();
  await ui.app.evaluate(({ dialog }) => {
    dialog.showSaveDialog = () => new Promise((resolve) => (globalThis.choose = resolve));
  });
  await ui.openSettings(/data/i);
  await ui.page.getByRole('button', { name: /^Export/ }).click();
  await closeAndStay();
  const filePath = join(home.root, 'kept.mailsift');
  await ui.app.evaluate((_, filePath) => globalThis.choose({ canceled: false, filePath }), filePath);
  await eventually(() => pageProcesses(ui.app)).toBe(0);
  await startAgain();
  await ui.toast.getByText(filePath).waitFor();
});

test('a command of the menu opens the window, and is carried out there', async () => {
  await openWithTray();
  await leaveInTray();
  await ui.app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('showRescue').click());
  ui = await windowOf(ui.app);
  await ui.page.getByRole('heading', { name: 'Rescue', level: 1 }).waitFor();
});

test('--hidden sorts from the tray with no page, but shows the window where there is none', async () => {
  await addAccount(home, server, ADDRESS);
  const app = await launchApp(home, desktopWithTray(home.root), ['--hidden']);
  ui = { close: () => app.close() };
  await eventually(listed).toContain('Hello');
  expect(await pageProcesses(app)).toBe(0);
  await startAgain(app);
  await ui.goTo('Inbox');
  await ui.row('Hello').waitFor();

  await ui.close();
  ui = await openWindow(home, {}, ['--hidden']);
  await eventually(isVisible).toBe(true);
});

test('without a tray, closing quits, and the next start restores the window and its view', async () => {
  await addAccount(home, server, ADDRESS);
  ui = await openWindow(home);
  await ui.goTo('Rescue');
  await ui.resize(1000, 700);
  const size = () => ui.native.evaluate((window) => window.getSize());
  const sizeBefore = await size();
  const quit = ui.app.waitForEvent('close');
  await ui.native.evaluate((window) => void setTimeout(() => window.close()));
  await quit;

  ui = await openWindow(home);
  await ui.page.getByRole('heading', { name: 'Rescue', level: 1 }).waitFor();
  expect(await size()).toEqual(sizeBefore);
});

test('flagged originals are explained, and a stop brings a notification', async () => {
  await addAccount(home, server, ADDRESS);
  ui = await openWindow(home);
  await ui.read('Hello');
  await ui.button('Spam').click();
  await ui.goTo('Activity');
  await ui.sees('flagged as deleted');

  await ui.close();
  writeFileSync(home.passwordFile, 'no longer right');
  ui = await openWindow(home);
  await ui.sees(/refused the login/);
  const titles = async () => (await ui.outgoing()).notices.map(({ title }) => title);
  expect(await titles()).toEqual([]);
  // Each click uses up one of the slow retries.
  await eventually(() => ui.button('Try again').click().then(titles)).toContain(
    `Sorting has stopped for ${ADDRESS}`,
  );
});
