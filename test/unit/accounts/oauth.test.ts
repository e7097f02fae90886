import { get } from 'node:http';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Credentials } from '../../../main/accounts/credentials.ts';
import { startOAuthServer } from '../../support/oauth-server.ts';

let authority;
beforeEach(async () => void (authority = await startOAuthServer()));
afterEach(() => {
  authority.stop();
  vi.unstubAllEnvs();
});

const accountAt = (provider) => ({
  address: 'ann@example.test',
  server: { host: 'imap.example.test', port: 993, security: 'tls', user: 'ann@example.test' },
  login: { kind: 'oauth', provider },
});
const ann = accountAt('google');

function open(options = {}) {
  const clients = {
    google: { id: authority.clientId, secret: 'issued' },
    microsoft: { id: authority.clientId },
  };
  return new Credentials({
    home: '.',
    oauthClients: () => clients,
    openBrowser: authority.openBrowser,
    ...options,
  });
}

async function signedIn() {
  const credentials = open();
  await (await credentials.propose(ann)).adopt();
  return credentials;
}

const statusOf = (url) =>
  new Promise((resolve, reject) =>
    get(url, (reply) => resolve(reply.resume().statusCode)).on('error', reject),
  );

test.each([
  ['google', 'accounts.google.com', 'https://mail.google.com/', '127.0.0.1', 'issued'],
  [
    'microsoft',
    'login.microsoftonline.com',
    'https://outlook.office.com/IMAP.AccessAsUser.All offline_access',
    'localhost',
    undefined,
  ],
])('%s: signs in with PKCE and a loopback redirect', async (provider, host, scope, redirectHost, secret) => {
  const credentials = open();
  await (await credentials.propose(accountAt(provider))).adopt();
  const [url] = authority.opened;
  expect(url.origin).toBe(`https://${host}`);
  expect(Object.fromEntries(url.searchParams)).toMatchObject({ scope, code_challenge_method: 'S256' });
  const redirect = new URL(url.searchParams.get('redirect_uri'));
  expect(redirect.hostname).toBe(redirectHost);
  expect(authority.tokenRequests[0].client_secret).toBe(secret);
  const { accessToken } = await credentials.secretFor(accountAt(provider));
  expect(authority.userOf(accessToken)).toBe(ann.address);
  await expect(statusOf(`http://127.0.0.1:${redirect.port}`)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
});

test('each connection gets a new token, and those that open together share one', async () => {
  const credentials = await signedIn();
  const [first, twin] = await Promise.all([credentials.secretFor(ann), credentials.secretFor(ann)]);
  expect(twin).toEqual(first);
  expect(await credentials.secretFor(ann)).not.toEqual(first);
});

test('a revoked grant asks for a new sign-in, which mends it', async () => {
  const credentials = await signedIn();
  authority.revokeAll();
  await expect(credentials.secretFor(ann)).rejects.toMatchObject({ code: 'sign-in-needed' });
  await (await credentials.propose(ann)).adopt();
  expect(authority.userOf((await credentials.secretFor(ann)).accessToken)).toBe(ann.address);
});

test.each([
  [503, {}, 'offline'],
  [400, { error: 'temporarily_unavailable' }, 'offline'],
  [200, { portal: 'Log in to this network' }, 'offline'],
  [429, { error: 'slow_down' }, 'throttled'],
  [401, { error: 'invalid_client' }, 'oauth-client-needed'],
])('an answer of %i %j is %s, and costs no sign-in', async (status, body, code) => {
  const credentials = await signedIn();
  authority.outage = [status, body];
  await expect(credentials.secretFor(ann)).rejects.toMatchObject({ code });
  authority.outage = null;
  expect(authority.userOf((await credentials.secretFor(ann)).accessToken)).toBe(ann.address);
});

test('declining in the browser is reported', async () => {
  authority.consents = false;
  await expect(open().propose(ann)).rejects.toThrow('access_denied');
});

test('a request with the wrong state neither signs in nor ends the wait', async () => {
  let strayStatus;
  async function openBrowser(url) {
    strayStatus = await statusOf(`${new URL(url).searchParams.get('redirect_uri')}/?code=stray&state=other`);
    await authority.openBrowser(url);
  }
  await open({ openBrowser }).propose(ann);
  expect(strayStatus).toBe(404);
  expect(authority.tokenRequests.flatMap(({ code }) => code ?? [])).toEqual([
    expect.not.stringMatching('stray'),
  ]);
});

test('a second sign-in, or closing, ends one that was abandoned', async () => {
  const openBrowser = vi.fn(async () => {});
  const credentials = open({ openBrowser });
  const first = credentials.propose(ann).catch((error) => error.code);
  await vi.waitUntil(() => openBrowser.mock.calls.length === 1, 30_000);
  const second = credentials.propose(ann).catch((error) => error.code);
  expect(await first).toBe('sign-in-needed');
  credentials.cancelProposals();
  expect(await second).toBe('sign-in-needed');
});

test('the client id comes from the environment when the settings have none', async () => {
  const credentials = open({ oauthClients: () => ({ google: { id: ' ' } }) });
  await expect(credentials.propose(ann)).rejects.toMatchObject({ code: 'oauth-client-needed' });
  vi.stubEnv('MAILSIFT_GOOGLE_CLIENT_ID', authority.clientId);
  await (await credentials.propose(ann)).adopt();
  expect(authority.opened[0].searchParams.get('client_id')).toBe(authority.clientId);
});
