import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectImap } from '../../../main/imap/imap-server.ts';
import { startMailsift, startServer, until } from '../../support/syncing.ts';

const NEVER = 3_600_000;
const LOGIN = /^(LOGIN|AUTHENTICATE)/;
let server;
beforeAll(async () => void (server = await startServer('full')));
beforeEach(() => void server.reset());
afterAll(() => server.stop());

const count = (pattern) => server.commands.filter((command) => pattern.test(command)).length;
const idling = (on = server) =>
  until(() =>
    [...on.connections].some(({ commands, stalled }) => !stalled && commands.at(-1) === 'IDLE'),
  ).toBe(true);

/** A watching engine that polls only where a test says so. */
async function watching({ on = server, pace = {}, silenceMs = undefined } = {}) {
  let patience = NEVER;
  const mailsift = await startMailsift({
    pace: { idlePoll: NEVER, poll: NEVER, firstRetry: 20, ...pace },
    connect: (settings, secret) => connectImap(settings, secret, patience),
  });
  onTestFinished(mailsift.stop);
  const account = await mailsift.connect(on);
  await account.sync();
  // Setting up has no retries, so a short patience starts only now.
  patience = silenceMs;
  if (silenceMs) await on.cutAll();
  mailsift.engine.watch({ indexForSearch: false });
  const sorts = async (subject) => {
    await account.deliver('INBOX', subject);
    await until(() => account.subjects('Junk')).toContain(subject);
  };
  const problem = async () => (await account.status()).problem?.code;
  return { mailsift, account, sorts, problem };
}

describe('staying connected', () => {
  test('IDLE has new mail moved in at most nine commands', async () => {
    const { account } = await watching();
    await idling();
    server.commands.length = 0;
    await account.deliver('INBOX', 'spam');
    await until(() => count(/^UID MOVE/)).toBe(1);
    expect(server.commands.findIndex((command) => command.startsWith('UID MOVE'))).toBeLessThan(9);
  });

  test('a server without IDLE is polled', async () => {
    const plain = await startServer('neither');
    onTestFinished(plain.stop);
    const { sorts } = await watching({ on: plain, pace: { poll: 50 } });
    for (const subject of ['spam 1', 'spam 2']) await sorts(subject);
    expect(plain.commands).not.toContain('IDLE');
  });

  test('a dropped connection is replaced', async () => {
    const { sorts, problem } = await watching();
    await idling();
    await server.cutAll();
    await sorts('spam');
    await until(problem).toBeUndefined();
  });

  test('imapflow#14: a silent connection is noticed and replaced, and missed mail is sorted', async () => {
    const { sorts } = await watching({ silenceMs: 2400 });
    await idling();
    for (const connection of server.connections) connection.stalled = true;
    await sorts('spam');
  });

  test('a quiet connection goes on idling after it has been tested', async () => {
    const { sorts } = await watching({ silenceMs: 2400 });
    await idling();
    server.commands.length = 0;
    await until(() => count(/^IDLE/)).toBeGreaterThan(0);
    await sorts('spam');
  });

  test.for(['told', 'not told'])('after sleep a dead connection is replaced at once: %s', async (how) => {
    const { mailsift, sorts } = await watching({ silenceMs: NEVER });
    await idling();
    for (const connection of server.connections) connection.stalled = true;
    const { now } = Date;
    onTestFinished(() => void vi.restoreAllMocks());
    if (how === 'told') mailsift.engine.wake();
    else vi.spyOn(Date, 'now').mockImplementation(() => now() + 40_000);
    await sorts('spam');
  });

  test.for([
    'BAD Request is throttled. Suggested Backoff Time: 5 milliseconds',
    'NO [OVERQUOTA] Account exceeded command or bandwidth limits.',
    'NO [UNAVAILABLE] Not now',
  ])('a throttling server is left alone for a while: %s', async (reply) => {
    const { mailsift, account, problem } = await watching({ pace: { firstRetry: 10_000 } });
    server.intercept = (command) => (command.startsWith('UID MOVE') ? reply : undefined);
    await account.deliver('INBOX', 'spam');
    await until(problem).toBe('throttled');
    expect((await account.status()).retryAt).toBeGreaterThan(Date.now() + 60_000);
    server.reset();
    await mailsift.engine.requests.retry({ accountId: account.id });
    await until(() => account.subjects('Junk')).toEqual(['spam']);
  });

  test('the wait between retries doubles', async () => {
    const { problem } = await watching();
    await idling();
    const attempts = [];
    server.intercept = () => attempts.push(performance.now()) && 'cut';
    await server.cutAll();
    await until(() => attempts.length).toBeGreaterThan(6);
    expect(attempts[6] - attempts[5]).toBeGreaterThan(20 * 2 ** 5 - 5);
    expect(await problem()).toBe('offline');
  });

  test('waking starts the back-off afresh', async () => {
    const { mailsift, account } = await watching({ pace: { firstRetry: 100_000 } });
    await idling();
    server.intercept = () => 'cut';
    await server.cutAll();
    const retryAt = async () => (await account.status()).retryAt;
    await until(retryAt).not.toBeNull();
    const first = await retryAt();
    mailsift.engine.wake();
    await until(retryAt).not.toBe(first);
    expect(await retryAt()).toBeLessThanOrEqual(Date.now() + 100_000);
  });

  test('check-mail#183 (Outlook): a login that is refused for a while needs nobody', async () => {
    const { sorts, problem } = await watching({ pace: { firstRetry: 1 } });
    // Each spell has its own allowance.
    for (const subject of ['spam 1', 'spam 2']) {
      await idling();
      let refusals = 3;
      server.intercept = (command) =>
        LOGIN.test(command) && refusals-- > 0 ? 'NO User is authenticated but not connected.' : undefined;
      await server.cutAll();
      await sorts(subject);
      await until(problem).toBeUndefined();
    }
  });

  test('a refused login is not tried again for half a minute', async () => {
    const { account, problem } = await watching({ pace: { firstRetry: 1000 } });
    await idling();
    const before = Date.now();
    server.intercept = (command) => (LOGIN.test(command) ? 'NO no such user' : undefined);
    await server.cutAll();
    await until(problem).toBe('wrong-password');
    expect((await account.status()).retryAt).toBeGreaterThanOrEqual(before + 30_000);
  });

  test('a wrong password stops after three retries and holds up no other account, nor does a server that hangs', async () => {
    const { mailsift, account, problem } = await watching({ pace: { firstRetry: 1 } });
    const [hanging, healthy] = await Promise.all([startServer('full'), startServer('full')]);
    onTestFinished(() => Promise.all([hanging.stop(), healthy.stop()]));
    hanging.intercept = (command) => (command.startsWith('UID FETCH') ? 'stall' : undefined);
    await (await mailsift.connect(hanging)).deliver('INBOX', 'good');
    await until(() => [...hanging.connections].some(({ stalled }) => stalled)).toBe(true);
    server.intercept = (command) => (LOGIN.test(command) ? 'NO [AUTHENTICATIONFAILED] No.' : undefined);
    server.commands.length = 0;
    await server.cutAll();
    await until(account.status).toMatchObject({ activity: 'stopped', problem: { code: 'wrong-password' } });

    mailsift.engine.wake();
    const other = await mailsift.connect(healthy);
    await idling(healthy);
    await other.deliver('INBOX', 'spam');
    await until(() => other.subjects('Junk')).toEqual(['spam']);
    expect(await account.status()).toMatchObject({ activity: 'stopped', retryAt: null });
    expect(count(LOGIN)).toBe(4);

    server.reset();
    await mailsift.engine.requests.signIn({ accountId: account.id });
    await until(problem).toBeUndefined();
  });

  test('a correction made offline shows at once, outlasts a restart and reaches the server later', async () => {
    const { mailsift, account, problem } = await watching();
    await account.deliver('INBOX', 'unwanted');
    await until(() => account.row('unwanted')).toBeDefined();
    server.intercept = () => 'cut';
    await server.cutAll();
    await until(problem).toBe('offline');
    await account.mark('unwanted', 'spam');
    expect(await account.row('unwanted')).toMatchObject({ verdict: 'spam', folder: 'Junk' });

    await mailsift.restart();
    expect(await account.subjects('INBOX')).toEqual(['unwanted']);
    server.reset();
    mailsift.engine.watch({ indexForSearch: false });
    await until(() => account.other.list('Junk')).toMatchObject([
      { subject: 'unwanted', flags: ['$Junk', '$MailsiftSpam'] },
    ]);
  });
});

describe('encryption', () => {
  const logIn = async (settings) =>
    (await connectImap({ ...server.settings('ann'), ...settings }, { password: server.password })).close();
  const fingerprint = () => new X509Certificate(readFileSync(server.caFile)).fingerprint256;

  test.for(['starttls', 'tls'])(
    'a server that offers no encryption gets no password: %s',
    async (security) => {
      let heard = '';
      const plain = createServer((socket) => {
        socket.on('error', () => {}).write('* OK [CAPABILITY IMAP4rev1 AUTH=PLAIN] Ready\r\n');
        socket.on('data', (data) => {
          heard += data;
          socket.write(`* CAPABILITY IMAP4rev1 AUTH=PLAIN\r\n${String(data).split(' ')[0]} OK Done\r\n`);
        });
      }).listen(0, '127.0.0.1');
      onTestFinished(() => void plain.close());
      await once(plain, 'listening');
      await expect(logIn({ security, port: plain.address().port })).rejects.toMatchObject({
        code: 'no-encryption',
      });
      expect(heard).not.toMatch(/LOGIN|AUTHENTICATE/);
    },
  );

  test.for(['tls', 'starttls'])('a self-signed certificate works only when pinned: %s', async (security) => {
    const unknown = { security, ca: undefined, port: security === 'tls' ? server.port : server.starttlsPort };
    server.commands.length = 0;
    await expect(logIn(unknown)).rejects.toMatchObject({
      code: 'untrusted-certificate',
      fingerprint: fingerprint(),
    });
    await expect(logIn({ ...unknown, fingerprint: 'AB'.repeat(32) })).rejects.toMatchObject({
      code: 'changed-certificate',
    });
    expect(server.commands).toEqual([]);
    await logIn({ ...unknown, fingerprint: fingerprint() });
  });

  test('a wrong password is named as such', async () => {
    await expect(connectImap(server.settings('ann'), { password: 'wrong' })).rejects.toMatchObject({
      code: 'wrong-password',
    });
  });
});
