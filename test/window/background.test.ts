import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { CAPABILITIES, startDovecot } from '../support/dovecot.ts';
import { startProgram, windowLaunchOptions } from '../support/launch.ts';
import { letter } from './mail.ts';
import { addAccount, eventually, makeHome, openWindow } from './window.ts';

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

/** Xvfb has no desktop, so this answers for one when Mailsift asks whether there is a tray. */
function desktopWithTray() {
  const folder = join(home.root, 'bin');
  mkdirSync(folder);
  writeFileSync(join(folder, 'dbus-send'), '#!/bin/sh\necho "boolean true"\n', { mode: 0o755 });
  return { PATH: folder + delimiter + process.env.PATH };
}

const isVisible = () => ui.native.evaluate((window) => window.isVisible());

test('with a tray, closing keeps Mailsift syncing, and starting it again brings the window back', async () => {
  await addAccount(home, server, ADDRESS);
  ui = await openWindow(home, desktopWithTray());
  await ui.synced(1);
  await ui.goTo('Inbox');
  await ui.native.evaluate((window) => window.close());
  await eventually(isVisible).toBe(false);

  await server.mailbox(ADDRESS).deliver('INBOX', letter({ subject: 'While closed' }));
  await ui.request('retry', { accountId: null });
  await eventually(async () => (await ui.request('overview')).counts[0].inbox).toBe(2);

  const { executablePath, args } = await windowLaunchOptions(home.data);
  expect(await startProgram(executablePath, args, { home: home.data }).result).toMatchObject({ code: 0 });
  await eventually(isVisible).toBe(true);
  await ui.row('While closed').waitFor();
});

test('--hidden sorts from the tray, but shows the window where there is none', async () => {
  await addAccount(home, server, ADDRESS);
  ui = await openWindow(home, desktopWithTray(), ['--hidden']);
  await ui.synced(1);
  expect(await isVisible()).toBe(false);
  await ui.native.evaluate((window) => window.show());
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
