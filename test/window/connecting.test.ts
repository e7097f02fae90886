import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { X509Certificate } from 'node:crypto';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { makeCertificate } from '../support/certificate.ts';
import { startDovecot } from '../support/dovecot.ts';
import { startProxy } from '../support/imap-proxy.ts';
import { freePort } from '../support/ports.ts';
import { letter } from './mail.ts';
import { eventually, makeHome, openWindow } from './window.ts';

let server, home, ui;

const focused = () => ui.page.evaluate(() => document.activeElement.labels?.[0].textContent);

beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());
beforeEach(async () => {
  home = makeHome();
  ui = await openWindow(home);
});
afterEach(async () => {
  await ui.close();
  home.remove();
});

test('an address brings its host and hint before any password is asked for', async () => {
  expect(await ui.accessibilityFindings()).toEqual([]);
  await ui.field('Email address').fill('someone@qq.com');
  expect(await ui.field('Password').count()).toBe(0);
  await ui.press('Enter');
  await ui.sees('imap.qq.com:993');
  await ui.sees(/authori[sz]ation code/i);
  await ui.field('Password').waitFor();

  await ui.field('Email address').fill('someone@outlook.com');
  await ui.press('Enter');
  await ui.field('Microsoft client ID').fill('my-client');
  expect(await ui.field('Password').count()).toBe(0);
  await ui.button('Save').click();
  await ui.button('Sign in with the browser').waitFor();
});

test('a mistyped client ID can be corrected while the browser is waited for', async () => {
  const clientsOpened = async () =>
    (await ui.outgoing()).links.map((link) => new URL(link).searchParams.get('client_id'));
  await ui.field('Email address').fill('someone@outlook.com');
  await ui.press('Enter');
  await ui.field('Microsoft client ID').fill('mistyped');
  await ui.button('Save').click();
  await ui.button('Sign in with the browser').click();
  await eventually(clientsOpened).toEqual(['mistyped']);

  await ui.page.getByText('OAuth client ID', { exact: true }).click();
  await ui.field('Microsoft client ID').fill('right');
  await ui.button('Save').click();
  await ui.button('Sign in with the browser').click();
  await eventually(clientsOpened).toEqual(['mistyped', 'right']);
  await ui.button('Cancel').click();
  await ui.button('Sign in with the browser').waitFor();
});

test('correcting the address drops the server that was found for the old one', async () => {
  await ui.field('Email address').fill('someone@qq.com');
  await ui.press('Enter');
  await ui.button('Change').click();
  await ui.field('Email address').fill('someone@163.com');
  expect(await ui.field('Password').count()).toBe(0);
  await ui.press('Enter');
  await ui.sees('imap.163.com:993');
});

test('closing the dialog cancels, even when the server then accepts the login', async () => {
  const proxy = await startProxy(server);
  onTestFinished(() => proxy.stop());
  await ui.connect(server, 'first@one.example');
  const { promise: released, resolve: release } = Promise.withResolvers();
  proxy.intercept = (command) => (command.startsWith('EXAMINE') ? released : undefined);
  await ui.button('Add account').click();
  await ui.fillInServer({ ...proxy, address: 'second@one.example' });
  await ui.button('Connect').click();
  await ui.button('Trust this certificate').click();
  await eventually(() => proxy.commands.join()).toMatch('EXAMINE');
  await ui.press('Escape');
  await ui.dialog.waitFor({ state: 'detached' });
  await ui.request('overview');
  release();
  await eventually(() => proxy.connections.size).toBe(0);
  expect((await ui.request('overview')).accounts).toHaveLength(1);
});

test('a double click closes no dialog, and a click beside it does', async () => {
  await ui.connect(server, 'first@one.example');
  await ui.button('Add account').dblclick({ delay: 100 });
  await ui.dialog.waitFor();
  await ui.page.mouse.click(5, 5);
  await ui.dialog.waitFor({ state: 'detached' });

  await ui.button('Add account').click();
  await ui.fillInServer({ ...server, address: 'second@one.example', password: 'wrong' });
  await ui.button('Connect').click();
  await ui.button('Trust this certificate').click();
  await ui.sees(/refused the login/);
  await ui.field('Password').fill(server.password);
  await ui.button('Connect').dblclick({ delay: 100 });
  await ui.sidebar.getByText('second@one.example').waitFor();
});

test('a saved account’s server is corrected, and a failure points to its field and changes nothing', async () => {
  const saved = async () => (await ui.request('overview')).accounts[0].server;
  await ui.connect(server, 'moved@one.example');
  await ui.openSettings('Accounts');
  await ui.button('Server and sign-in').click();
  await ui.field('Port').fill(String(await freePort()));
  await ui.press('Enter');
  await ui.sees('Check Host and Port');
  expect(await focused()).toBe('Port');
  expect(await ui.accessibilityFindings()).toEqual([]);
  expect(await saved()).toMatchObject({ port: server.port });

  await ui.field('Port').fill(String(server.starttlsPort));
  await ui.press('Enter');
  await ui.dialog.waitFor({ state: 'detached' });
  expect(await saved()).toMatchObject({ port: server.starttlsPort, security: 'starttls' });
});

test('a refusal is told in Chinese, with the server’s own words quoted', async () => {
  await ui.fillInServer({ ...server, address: 'kim@one.example', password: 'wrong' });
  await ui.button('Connect').click();
  await ui.button('Trust this certificate').waitFor();
  await ui.request('updateSettings', { language: 'zh' });
  await ui.button('信任此证书').click();
  await ui.sees('服务器的答复：“Authentication failed.”');
  expect(await focused()).toBe('密码');
  await ui.field('密码').fill('');
  await eventually(() => ui.field('密码').evaluate((input) => input.validationMessage)).toBe('请填写此项。');
});

test('a failed login names its cause, and without a keychain each start asks for the password', async () => {
  const address = 'kim@one.example';
  await ui.fillInServer({ ...server, address, password: 'wrong' });
  await ui.button('Connect').click();
  await ui.sees('certificate is not trusted');
  await ui.sees(new X509Certificate(readFileSync(join(server.root, 'cert.pem'))).fingerprint256);
  expect(await ui.accessibilityFindings()).toEqual([]);
  await ui.button('Trust this certificate').click();
  await ui.sees(/refused the login/);
  await ui.field('Password').fill(server.password);
  await ui.press('Enter');
  await ui.sees('has no keychain');
  await ui.synced(1);
  await ui.goTo('Unsure');
  await ui.page.getByRole('heading', { name: 'Still learning' }).waitFor();

  await ui.close();
  await server.mailbox(address).deliver('INBOX', letter({ subject: 'While you were away' }));
  ui = await openWindow(home);
  await ui.field('Password').fill('wrong');
  await ui.press('Enter');
  await ui.dialog.getByText(/refused the login/).waitFor();
  await ui.press('Escape');
  await ui.goTo('Inbox');
  await ui.page.getByRole('heading', { name: 'Sorting has stopped' }).waitFor();
  await ui.button('Enter password').click();
  await ui.field('Password').fill(server.password);
  await ui.press('Enter');
  await ui.row('While you were away').waitFor();
  await ui.sidebar.getByText('Synced just now').waitFor();

  await ui.goTo('Settings');
  await ui.button('Remove account').click();
  await ui.button('Remove account', ui.dialog).click();
  await ui.button('Try the sample mailboxes').waitFor();
  expect(await server.mailbox(address).subjects('INBOX')).toEqual(['While you were away']);
});

test('a changed certificate stops the login until the new one is trusted', async () => {
  const renewed = await startDovecot();
  onTestFinished(() => renewed.stop());
  await ui.connect(renewed, 'lee@one.example');
  await ui.synced(1);
  await ui.close();

  const { fingerprint256 } = new X509Certificate(readFileSync(makeCertificate(renewed.root).caFile));
  process.kill(Number(readFileSync(join(renewed.root, 'run', 'master.pid'), 'utf8')), 'SIGHUP');
  ui = await openWindow(home);
  await ui.field('Password').fill(renewed.password);
  await ui.press('Enter');
  await ui.dialog.getByText('someone may be intercepting').waitFor();
  await ui.dialog.getByText(fingerprint256).waitFor();
  expect(await ui.accessibilityFindings()).toEqual([]);
  await ui.button('Trust the new certificate').click();
  await renewed.mailbox('lee@one.example').deliver('INBOX', letter({ subject: 'After renewal' }));
  await ui.goTo('Inbox');
  await ui.row('After renewal').waitFor();
});

test('going offline is told, and corrections still show at once', async () => {
  const fleeting = await startDovecot();
  await fleeting.mailbox('lee@one.example').deliver('INBOX', letter({ subject: 'Last one in' }));
  await ui.connect(fleeting, 'lee@one.example');
  await ui.synced(1);
  await fleeting.stop();
  await ui.goTo('Inbox');
  await ui.sees('The server cannot be reached.');
  await ui.button('Change settings').waitFor();
  await ui.reader.getByText('Nothing much to say.').waitFor();
  await ui.press('!');
  await ui.page.getByRole('heading', { name: 'Offline' }).waitFor();
  await ui.sees('1 move is waiting.');
});

test('the sample mailboxes are plainly marked and leave no trace', async () => {
  const before = await ui.request('overview');
  await ui.button('Try the sample mailboxes').click();
  await ui.sees('This mail is made up.');
  await ui.synced(2);
  // One account's list in the summary does not narrow the views that follow.
  await ui.button('Look through').first().click();
  await ui.goTo('Inbox');
  expect(await ui.button('All accounts').getAttribute('aria-pressed')).toBe('true');
  await ui.rows.first().click();
  await ui.press('!');
  await ui.toast.getByText(/as spam/).waitFor();
  await ui.press('z');
  // Only the samples' engine has a transport that goes nowhere, so this is where the button is pressed.
  const { rows } = await ui.request('list', { view: 'inbox', accountId: null, offset: 0, limit: 200 });
  const details = await Promise.all(rows.map(({ id }) => ui.request('message', { id })));
  const { row, unsubscribeHost } = details.find((detail) => detail.unsubscribeHost);
  await ui.sidebar.getByRole('button', { name: row.account }).click();
  await ui.read(row.subject);
  await ui.button('Unsubscribe').click();
  await ui.toast.getByText(`Asked ${unsubscribeHost} to unsubscribe you`).waitFor();

  await ui.request('updateSettings', { caution: 'eager', theme: 'dark' });
  await ui.button('Leave samples').click();

  await ui.button('Try the sample mailboxes').waitFor();
  expect(await ui.request('overview')).toEqual(before);
  expect((await ui.request('activity', { accountId: null, offset: 0, limit: 5 })).total).toBe(0);
  expect(await ui.page.evaluate(() => localStorage.length)).toBe(0);
  await eventually(() => ui.app.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('system');
});

test('a damaged database is named, and left as it is', async () => {
  await ui.close();
  const file = join(home.data, 'mailsift.db');
  const rubbish = 'not a database '.repeat(1000);
  writeFileSync(file, rubbish);
  ui = await openWindow(home);
  expect(await ui.page.getByRole('alert').innerText()).toMatch(/^The database is damaged.*move it away/);
  expect(await ui.accessibilityFindings()).toEqual([]);
  expect(readFileSync(file, 'utf8')).toBe(rubbish);
  renameSync(file, join(home.root, 'set-aside'));
  await ui.button('Try again').click();
  await ui.button('Try the sample mailboxes').waitFor();
});

test('the language follows the system', async () => {
  await ui.close();
  ui = await openWindow(home, { LANGUAGE: 'zh_CN', LANG: 'zh_CN.UTF-8' });
  await ui.button('试用示例邮箱').waitFor();
  expect(await ui.app.evaluate(({ Menu }) => Menu.getApplicationMenu().items[0].label)).toBe('文件');
});
