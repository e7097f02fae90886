import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, vi } from 'vitest';
import { serverFlags } from '../support/command-line.ts';
import { runCli, windowLaunchOptions } from '../support/launch.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const PATIENCE_MS = 30_000;

/** Polls until the expectation holds: `await eventually(() => read()).toBe(1)`. */
export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 50 });

/** A folder with room for the data folder and for whatever the desktop would put in the person's own. */
export function makeHome() {
  const root = mkdtempSync(join(tmpdir(), 'mailsift-window-'));
  return {
    root,
    data: join(root, 'data'),
    passwordFile: join(root, 'password'),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** Adds an account before the window opens, for stories that begin later than connecting. */
export async function addAccount(home, server, address, ...flags) {
  writeFileSync(home.passwordFile, server.password);
  const login = ['--password-command', `cat "${home.passwordFile}"`];
  const args = ['account', 'add', address, ...serverFlags(server), ...login, ...flags];
  expect(await runCli(args, { home: home.data })).toMatchObject({ code: 0 });
}

/** Runs in the main process: records what would leave the app, instead of letting it out. */
function recordOutgoing({ shell, Notification }) {
  globalThis.outgoing = { links: [], notices: [] };
  shell.openExternal = async (url) => void globalThis.outgoing.links.push(url);
  Notification.prototype.show = function () {
    globalThis.outgoing.notices.push({ title: this.title, body: this.body });
  };
}

/**
 * The inspector sometimes loses a call's answer when the main process is busy, so such a call is made again.
 * Whatever tests run there must therefore be safe to run twice.
 */
function askingAgain(handle) {
  const evaluate = handle.evaluate.bind(handle);
  handle.evaluate = (...call) =>
    evaluate(...call).catch((error) =>
      /garbage collected/.test(error.message) ? handle.evaluate(...call) : Promise.reject(error),
    );
  return handle;
}

/** The real app, which may have no window yet. */
export async function launchApp(home, env = {}, flags = []) {
  const surroundings = {
    LANGUAGE: 'en_US',
    LANG: 'en_US.UTF-8',
    XDG_CONFIG_HOME: join(home.root, 'config'),
    ...env,
  };
  const options = await windowLaunchOptions(home.data, surroundings);
  const app = await _electron.launch({ ...options, args: [...options.args, ...flags], colorScheme: null });
  return askingAgain(app);
}

export const openWindow = async (home, env = {}, flags = []) => windowOf(await launchApp(home, env, flags));

/** The app's present or next window, and the things that a person does with it. */
export async function windowOf(app) {
  const page = await app.firstWindow();
  page.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.locator('main').waitFor();
  await app.evaluate(recordOutgoing);

  const rows = page.getByRole('grid').getByRole('row');
  const sidebar = page.getByRole('navigation');
  const reply = (name, request) =>
    page.evaluate((asked) => window.mailsift.request(...asked), [name, request]);
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const native = askingAgain(await vi.waitFor(() => app.browserWindow(page), PATIENCE_MS));

  const ui = {
    app,
    page,
    native,
    rows,
    sidebar,
    button,
    reply,
    reader: page.locator('.reader'),
    dialog: page.getByRole('dialog'),
    toast: page.locator('.toast'),
    row: (text) => rows.filter({ hasText: text }),
    field: (label) => page.getByLabel(label, { exact: true }),
    sees: (text) => page.getByText(text).first().waitFor(),
    press: (key) => page.keyboard.press(key),
    subjects: () => page.locator('.row-subject').allTextContents(),
    currentSubject: () => page.locator('.row[aria-current] .row-subject').textContent(),
    outgoing: () => app.evaluate(() => globalThis.outgoing),

    async request(name, request) {
      const { value, problem } = await reply(name, request);
      if (problem) throw new Error(problem.message);
      return value;
    },

    async goTo(place) {
      await sidebar.getByRole('link', { name: new RegExp(`^${place}`) }).click();
      await page.getByRole('heading', { level: 1 }).waitFor();
      await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    },

    async openSettings(tab) {
      await ui.goTo('Settings');
      await page.getByRole('tab', { name: tab }).click();
    },

    /** Waits until a message has been drawn in the reading pane, from when on keys act on it. */
    shows: (subject) =>
      page.locator('.message[aria-busy=false]').getByRole('heading', { name: subject, level: 2 }).waitFor(),

    /** Finds a message by searching a view for it, and shows it in the reading pane. */
    async read(subject, place = 'Inbox') {
      await ui.goTo(place);
      await page.getByRole('searchbox').fill(subject);
      await page.locator('[data-waiting=false]').waitFor();
      await ui.row(subject).first().click();
      await ui.shows(subject);
    },

    async synced(accounts) {
      const done = async () =>
        (await ui.request('overview')).accounts.filter((account) => account.firstSyncDone).length;
      await vi.waitFor(async () => expect(await done()).toBe(accounts), PATIENCE_MS);
    },

    async fillInServer({ address, host, port, password }) {
      await ui.field('Email address').fill(address);
      await button('Enter server settings').click();
      await ui.field('Host').fill(host);
      await ui.field('Port').fill(String(port));
      await ui.field('Password').fill(password);
    },

    async connect(server, address) {
      await ui.fillInServer({ ...server, address });
      await button('Connect').click();
      await button('Trust this certificate').click();
      await sidebar.getByText(address).waitFor();
    },

    /** Makes the next native file dialog answer with this path. */
    choosePath: (path) =>
      app.evaluate(({ dialog }, chosen) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
      }, path),

    async resize(width, height, zoom = 1) {
      await native.evaluate(
        (window, size) => {
          window.setContentSize(size.width, size.height);
          window.webContents.setZoomFactor(size.zoom);
        },
        { width, height, zoom },
      );
      await page.waitForFunction((wanted) => innerWidth === wanted, width / zoom);
    },

    /** What axe finds in the app's own markup. A message's frame is its sender's work. */
    async accessibilityFindings() {
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
      const { violations } = await page.evaluate(() =>
        window.axe.run({ iframes: false, resultTypes: ['violations'] }),
      );
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
        );
    },

    async close() {
      await app.close();
      expect(errors).toEqual([]);
    },
  };
  return ui;
}
