import { chmodSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openEngine } from '../../main/engine/engine.ts';
import { startDovecot } from '../support/dovecot.ts';
import { runCli } from '../support/launch.ts';
import { startOAuthServer } from '../support/oauth-server.ts';
import { startSecretService } from '../support/secret-service.ts';

const root = mkdtempSync(join(tmpdir(), 'mailsift-login-'));
let authority, keychain, server, engine;

/** Dovecot accepts a token only when the OAuth server says that it belongs to the user. */
function oauthConfiguration() {
  const file = join(root, 'oauth2.conf');
  const settings = ['introspection_mode = post', `introspection_url = ${authority.introspectionUrl}`];
  writeFileSync(file, [...settings, 'active_attribute = active', 'active_value = true', ''].join('\n'));
  chmodSync(root, 0o755);
  return `auth_mechanisms = plain xoauth2\npassdb {\ndriver = oauth2\nmechanisms = xoauth2\nargs = ${file}\n}`;
}

beforeAll(async () => {
  [authority, keychain] = await Promise.all([startOAuthServer(), startSecretService()]);
  Object.assign(process.env, keychain.env);
  server = await startDovecot({ extraConfig: oauthConfiguration() });
});
afterEach(() => engine?.close());
afterAll(async () => {
  authority.stop();
  await Promise.all([keychain.stop(), server.stop()]);
  rmSync(root, { recursive: true });
});

function everythingStoredIn(home) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join('');
}

describe.each(['google', 'microsoft'])('OAuth at %s', (provider) => {
  const home = join(root, provider);
  const address = `ann@${provider}.test`;
  const login = { kind: 'oauth', provider };
  const add = () =>
    engine.requests.addAccount({ address, server: server.settings(address), login, moving: true });
  const subjects = async () => (await engine.listAll(null)).map(({ subject }) => subject).sort();
  const deliver = (subject) => server.mailbox(address).deliver('INBOX', `Subject: ${subject}\n\nHello\n`);

  async function restart(openBrowser = authority.openBrowser) {
    await engine?.close();
    engine = await openEngine({ home, openBrowser });
  }

  test('signing in as someone else saves nothing', async () => {
    await restart((url) => authority.openBrowser(url.replace('login_hint=ann', 'login_hint=bob')));
    await expect(add()).rejects.toMatchObject({ code: 'oauth-client-needed' });
    await engine.requests.updateSettings({ oauthClients: { [provider]: { id: authority.clientId } } });
    await expect(add()).rejects.toMatchObject({ code: 'sign-in-needed' });
    expect(await engine.accounts()).toEqual([]);
    expect(await keychain.count()).toBe(0);
  });

  test('sign in, restart, lose the grant, sign in again and remove the account', async () => {
    await restart();
    const { accountId, keychain: kept } = await add();
    expect(kept).toBe(true);
    const sync = async () => (await engine.sync([accountId], 'sort')).get(accountId)?.code;

    await restart(() => Promise.reject(new Error('A restart needs no browser.')));
    await deliver('first');
    expect(await sync()).toBeUndefined();
    expect(await subjects()).toEqual(['first']);

    authority.revokeAll();
    await restart();
    await deliver('second');
    expect(await sync()).toBe('sign-in-needed');
    await engine.requests.signIn({ accountId });
    expect(await sync()).toBeUndefined();
    expect(await subjects()).toEqual(['first', 'second']);

    await restart();
    const stored = everythingStoredIn(home);
    expect(authority.everyToken.filter((token) => stored.includes(token))).toEqual([]);
    await engine.requests.removeAccount({ accountId });
    expect(await keychain.count()).toBe(0);
  });
});

test('a typed password goes to the keychain once it has worked, and leaves with the account', async () => {
  const home = join(root, 'password');
  const add = ['account', 'add', 'ann@example.test', '--host', server.host, '--port', String(server.port)];
  const addWith = (password) => runCli([...add, '--ca', server.caFile], { home, input: `${password}\n` });
  expect(await addWith('wrong')).toMatchObject({ code: 1 });
  expect(await keychain.count()).toBe(0);
  expect(await addWith(server.password)).toMatchObject({ code: 0 });
  expect(await runCli(['sync'], { home })).toMatchObject({ code: 0 });
  expect(everythingStoredIn(home)).not.toContain(server.password);
  expect(await runCli(['account', 'remove', 'ann@example.test'], { home })).toMatchObject({ code: 0 });
  expect(await keychain.count()).toBe(0);
});
