import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { Credentials, keychainAvailable } from '../../main/accounts/credentials.ts';
import { startOAuthServer } from '../support/oauth-server.ts';
import { startSecretService } from '../support/secret-service.ts';

const home = mkdtempSync(join(tmpdir(), 'mailsift-keychain-'));
const server = { host: 'imap.example.test', port: 993, security: 'tls', user: 'ann' };
const ann = { address: 'ann@example.test', server, login: { kind: 'password' } };
const annByOAuth = { ...ann, login: { kind: 'oauth', provider: 'microsoft' } };
let service, authority;

/** A new start of Mailsift, with nothing in memory. */
const start = (options = {}) =>
  new Credentials({
    home,
    oauthClients: () => ({ microsoft: { id: authority.clientId } }),
    openBrowser: authority.openBrowser,
    ...options,
  });

async function keep(password) {
  const credentials = start();
  expect(await (await credentials.propose(ann, password)).adopt()).toBe(true);
  return credentials;
}

beforeAll(async () => {
  [service, authority] = await Promise.all([startSecretService(), startOAuthServer()]);
  Object.assign(process.env, service.env);
});
afterEach(() => start().forget(ann));
afterAll(async () => {
  authority.stop();
  await service.stop();
  rmSync(home, { recursive: true });
});

test('a password survives a restart only once it is adopted, and goes with its account', async () => {
  expect(await keychainAvailable()).toBe(true);
  await start().propose(ann, 'unchecked');
  expect(await service.count()).toBe(0);
  await keep('芝麻 sesame');
  expect(await service.count()).toBe(1);
  expect(await start().secretFor(ann)).toEqual({ password: '芝麻 sesame' });
  expect(await start().forget(ann)).toBe(true);
  expect(await service.count()).toBe(0);
  await expect(start().secretFor(ann)).rejects.toMatchObject({ code: 'password-needed' });
});

test('secrets belong to one data folder, by whatever path it is reached', async () => {
  await keep('sesame');
  symlinkSync(home, join(home, 'link'));
  expect(await start({ home: join(home, 'link') }).secretFor(ann)).toEqual({ password: 'sesame' });
  await expect(start({ home: join(home, 'other') }).secretFor(ann)).rejects.toMatchObject({
    code: 'password-needed',
  });
});

test('a mistyped new password leaves the kept one alone', async () => {
  const credentials = await keep('sesame');
  await credentials.propose(ann, 'typo');
  expect(await credentials.secretFor(ann)).toEqual({ password: 'sesame' });
});

test('a kept password that is refused is asked for and replaced', async () => {
  await keep('old');
  const credentials = start({ askPassword: vi.fn(async () => 'new') });
  expect(await credentials.secretFor(ann)).toEqual({ password: 'old' });
  credentials.reject(ann);
  await (await credentials.propose(ann)).adopt();
  expect(await start().secretFor(ann)).toEqual({ password: 'new' });
});

test('a password typed during an outage reaches the keychain only when the server has taken it', async () => {
  const credentials = start();
  (await credentials.propose(ann, 'sesame')).setAside();
  expect(await credentials.secretFor(ann)).toEqual({ password: 'sesame' });
  expect(await service.count()).toBe(0);
  await credentials.confirm(ann);
  expect(await start().secretFor(ann)).toEqual({ password: 'sesame' });
});

test('a corrected user name leaves no entry under the old one', async () => {
  const credentials = await keep('sesame');
  const renamed = { ...ann, server: { ...server, user: 'ann.lee' } };
  await (await credentials.propose(renamed, 'sesame')).adopt(ann);
  expect(await service.count()).toBe(1);
  await credentials.forget(renamed);
  expect(await service.count()).toBe(0);
});

test("a password command's output is never stored", async () => {
  const account = { ...ann, login: { kind: 'command', command: 'echo sesame' } };
  const credentials = start();
  expect(await (await credentials.propose(account)).adopt()).toBe(false);
  expect(await service.count()).toBe(0);
});

test('the window and the command line take turns with a refresh token that is replaced at each use', async () => {
  const [window, commandLine] = [start(), start()];
  const proposal = await window.propose(annByOAuth);
  expect(await service.count()).toBe(0);
  await proposal.adopt();
  for (const credentials of [commandLine, window, commandLine, start()]) {
    expect(authority.userOf((await credentials.secretFor(annByOAuth)).accessToken)).toBe(ann.address);
  }
});

test('a refresh under way does not bring back the token of a removed account', async () => {
  const credentials = start();
  await (await credentials.propose(annByOAuth)).adopt();
  await Promise.allSettled([credentials.secretFor(annByOAuth), credentials.forget(annByOAuth)]);
  expect(await service.count()).toBe(0);
});
