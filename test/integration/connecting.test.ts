import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { loginRefusal } from '../../main/imap/login-refusal.ts';
import { serverFlags } from '../support/command-line.ts';
import { runCli } from '../support/launch.ts';
import { startMailsift, startServer, until } from '../support/syncing.ts';

let server, mailsift;

beforeAll(async () => void (server = await startServer('full')));
afterAll(() => server.stop());
beforeEach(async () => {
  server.reset();
  mailsift = await startMailsift({ pace: { idlePoll: 60_000, poll: 60_000, firstRetry: 20 } });
});
afterEach(() => mailsift.stop());

const requests = () => mailsift.engine.requests;
const status = async () => (await requests().overview()).accounts[0];
const isLogin = (command) => /^(LOGIN|AUTHENTICATE)/.test(command);
const answerLogins = (reply) => (server.intercept = (command) => (isLogin(command) ? reply : undefined));

const add = (user, settings = {}, address = `${user}@example.org`) =>
  requests().addAccount({
    address,
    server: { ...server.settings(user), ...settings },
    login: { kind: 'password' },
    password: server.password,
    moving: false,
  });

test.for([
  ['tls', 'starttlsPort', 'starttls'],
  ['starttls', 'port', 'tls'],
])('%s on the other kind’s port is put right', async ([security, portName, right]) => {
  await add('ann', { security, port: server.direct[portName] });
  expect((await status()).server.security).toBe(right);
});

test('a wrong password is named as such, whichever kind of encryption was chosen', async () => {
  const { accountId } = await add('ann');
  const wrong = { accountId, password: 'wrong', server: { port: server.direct.starttlsPort } };
  await expect(requests().signIn(wrong)).rejects.toMatchObject({ key: 'wrong-password' });
});

test.for([
  ['[ALERT] IMAP access is disabled for your domain.', 'wrong-password/imap-off'],
  ['[ALERT] Your account is not enabled for IMAP use.', 'wrong-password/imap-off'],
  ['[ALERT] Application-specific password required', 'wrong-password/app-password'],
  ['[EXPIRED] Get a new one', 'wrong-password/expired'],
  ['[AUTHENTICATIONFAILED] Unknown user', 'wrong-password/unknown-user'],
  ['[AUTHENTICATIONFAILED] Unknown user or wrong password', 'wrong-password'],
])('a login answered with "%s" is %s, and quotes the server', async ([reply, key]) => {
  answerLogins(`NO ${reply}`);
  await expect(add('ann')).rejects.toMatchObject({
    key,
    message: expect.stringContaining(reply.split('] ')[1]),
  });
});

test('the library’s words are not passed off as the server’s', () => {
  expect(loginRefusal('imap.example.org', '', undefined, null).key).toBe('wrong-password/no-method');
});

test('a mistyped password does not replace the one that works', async () => {
  const { accountId } = await add('ann');
  await expect(requests().signIn({ accountId, password: 'typo' })).rejects.toThrow('Wrong password');
  expect(await mailsift.engine.sync([accountId], 'look')).toEqual(new Map());
});

test('the password typed during an outage starts the sorting when the server is back', async () => {
  const { accountId } = await add('ann');
  await mailsift.restart();
  mailsift.engine.watch();
  await until(async () => (await status()).problem?.code).toBe('password-needed');
  answerLogins('cut');
  await expect(requests().signIn({ accountId, password: server.password })).rejects.toMatchObject({
    code: 'offline',
  });
  await until(async () => (await status()).problem?.code).toBe('offline');
  server.reset();
  await until(status).toMatchObject({ problem: null, firstSyncDone: true });
});

test('a cancelled login saves nothing', async () => {
  server.intercept = async (command) => void (isLogin(command) && (await requests().cancelLogin()));
  await expect(add('ann')).rejects.toMatchObject({ key: 'bad-input/cancelled' });
  expect(await mailsift.engine.accounts()).toEqual([]);
});

test('neither a kept password nor a command’s follows an account to another host unasked', async () => {
  const byCommand = await mailsift.connect(server);
  const { accountId } = await add('ann');
  const connections = server.connectionCount;
  for (const id of [byCommand.id, accountId]) {
    await expect(requests().signIn({ accountId: id, server: { host: 'localhost' } })).rejects.toMatchObject({
      code: 'password-needed',
    });
  }
  expect(server.connectionCount).toBe(connections);
});

test('a corrected user name shows that user’s mail, and moves none of the other’s', async () => {
  const account = await mailsift.connect(server, 'wrong-user');
  await account.deliver('INBOX', 'not mine');
  await account.sync();
  await server.mailbox('right-user').deliver('INBOX', 'Subject: mine\n\nHello\n');
  await account.mark('not mine', 'spam');
  await requests().signIn({ accountId: account.id, server: { user: 'right-user' } });
  await account.sync();
  expect((await account.rows()).map(({ subject }) => subject)).toEqual(['mine']);
  expect(await server.mailbox('right-user').subjects('INBOX')).toEqual(['mine']);
});

test('a corrected address keeps the account’s mail, lessons and rules', async () => {
  const account = await mailsift.connect(server, 'typo');
  await account.deliver('INBOX', 'unwanted');
  await account.sync();
  await account.mark('unwanted', 'spam');
  await requests().addSender({ accountId: account.id, pattern: 'shop.example', kind: 'allow' });
  await requests().signIn({ accountId: account.id, address: 'Right@example.org' });
  await account.sync();
  expect(await status()).toMatchObject({
    address: 'right@example.org',
    model: { task: 'right@example.org' },
  });
  expect(await account.row('unwanted')).toMatchObject({
    folder: 'Junk',
    verdict: 'spam',
    basis: 'correction',
  });
  expect(mailsift.query('SELECT DISTINCT task FROM examples')).toEqual([{ task: 'right@example.org' }]);
  expect(await requests().senders()).toContainEqual(
    expect.objectContaining({ accountId: account.id, pattern: 'shop.example' }),
  );
  await requests().undo({});
  expect(await requests().senders()).not.toContainEqual(expect.objectContaining({ pattern: 'shop.example' }));
  await requests().undo({});
  await account.sync();
  expect(await account.subjects('INBOX')).toEqual(['unwanted']);
});

test('one mailbox cannot be added twice, in capitals or by another way in', async () => {
  const account = await mailsift.connect(server, 'twice');
  await account.deliver('INBOX', 'hello');
  await account.sync();
  const repeat = { key: 'bad-input/already-connected' };
  await expect(add('TWICE', {}, 'other@example.org')).rejects.toMatchObject(repeat);
  await expect(add('twice', { port: server.direct.port }, 'twice@example.net')).rejects.toMatchObject(repeat);
  await add('someone-else', {}, 'twice@example.net');
});

test.for([true, false])('nor under another address with the same user (synced: %s)', async (synced) => {
  const user = `alias-${synced}`;
  server.fill(user, 'INBOX', ['Subject: hello\r\n\r\nhello\r\n']);
  const { accountId } = await add(user);
  if (synced) await mailsift.engine.sync([accountId], 'sort');
  const repeat = { key: 'bad-input/already-connected' };
  const starttls = { port: server.direct.starttlsPort, security: 'starttls' };
  for (const way of [{ host: 'localhost' }, starttls])
    await expect(add(user, way, 'other@example.org')).rejects.toMatchObject(repeat);

  const second = await add(`second-${synced}`);
  const change = { accountId: second.accountId, server: { ...starttls, user }, password: server.password };
  await expect(requests().signIn(change)).rejects.toMatchObject(repeat);
});

test('the command line corrects a port and a password command, once they work', async () => {
  const run = (...args) => runCli(['account', ...args], { home: mailsift.home });
  const [address, command] = ['cli@example.org', `echo ${server.password}`];
  await run('add', address, ...serverFlags(server), '--password-command', command);
  expect(await run('login', address, '--password-command', 'echo typo')).toMatchObject({ code: 1 });
  expect(await run('login', address, '--port', String(server.direct.starttlsPort))).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('speaks STARTTLS'),
  });
  expect(await status()).toMatchObject({ server: { port: server.direct.starttlsPort }, login: { command } });
});
