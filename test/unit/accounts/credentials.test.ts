import { inspect } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { Credentials, keychainAvailable } from '../../../main/accounts/credentials.ts';
import { runPasswordCommand } from '../../../main/accounts/password-command.ts';

const server = { host: 'imap.example.test', port: 993, security: 'tls', user: 'ann' };
const ann = { address: 'ann@example.test', server, login: { kind: 'password' } };
const open = (options = {}) =>
  new Credentials({ home: '.', oauthClients: () => ({}), openBrowser: vi.fn(), ...options });
const keep = async (credentials, password) => (await credentials.propose(ann, password)).adopt();

describe('without a keychain', () => {
  test('a password lives in memory only, and not in the kernel keyring', async () => {
    const credentials = open();
    expect(await keychainAvailable()).toBe(false);
    expect(await keep(credentials, 'sesame')).toBe(false);
    expect(await credentials.secretFor(ann)).toEqual({ password: 'sesame' });
    await expect(open().secretFor(ann)).rejects.toMatchObject({ code: 'password-needed' });
  });

  test('connections share one prompt, and a refused password is asked for again', async () => {
    const askPassword = vi.fn().mockResolvedValueOnce('wrong').mockResolvedValueOnce('right');
    const credentials = open({ askPassword });
    const both = await Promise.all([credentials.secretFor(ann), credentials.secretFor(ann)]);
    expect(both).toEqual([{ password: 'wrong' }, { password: 'wrong' }]);
    credentials.reject(ann);
    expect(await credentials.secretFor(ann)).toEqual({ password: 'right' });
    expect(askPassword.mock.calls).toEqual([[ann.address], [ann.address]]);
  });

  test('a password that has worked outlives a refusal, and gives way to one typed during an outage', async () => {
    const credentials = open({ askPassword: () => Promise.reject(new Error('Nobody should be asked.')) });
    const afterRefusal = () => (credentials.reject(ann), credentials.secretFor(ann));
    await keep(credentials, 'sesame');
    expect(await afterRefusal()).toEqual({ password: 'sesame' });
    (await credentials.propose(ann, 'typo')).setAside();
    expect(await credentials.secretFor(ann)).toEqual({ password: 'sesame' });
    expect(await afterRefusal()).toEqual({ password: 'typo' });
    expect(await afterRefusal()).toEqual({ password: 'sesame' });
  });

  test('a password goes only to the host it was given for', async () => {
    const credentials = open();
    await keep(credentials, 'sesame');
    const elsewhere = { ...ann, server: { ...server, host: 'imap.other.test' } };
    await expect(credentials.secretFor(elsewhere)).rejects.toMatchObject({ code: 'password-needed' });
  });

  test('a password command runs once, and again after a refusal', async () => {
    const account = { ...ann, login: { kind: 'command', command: 'echo $$' } };
    const credentials = open();
    const first = await credentials.secretFor(account);
    expect(await credentials.secretFor(account)).toEqual(first);
    credentials.reject(account);
    expect(await credentials.secretFor(account)).not.toEqual(first);
  });
});

describe('a password command', () => {
  test.each([
    [String.raw`printf 'sesame'`, 'sesame'],
    [String.raw`printf 'sesame\r\n'`, 'sesame'],
    [String.raw`printf '\357\273\277sesame\n'`, 'sesame'],
    [String.raw`printf 'sesame\nlogin: ann\n'`, 'sesame'],
    [String.raw`printf ' 芝麻 开门 \n'`, ' 芝麻 开门 '],
  ])('%s gives its first line', async (command, password) => {
    expect(await runPasswordCommand(command)).toBe(password);
  });

  test.each([
    ['echo sesame; exit 3', 'failed with exit code 3'],
    ['echo; echo sesame', 'printed no password'],
    ['yes sesame 2>/dev/null', 'far more than a password'],
    [String.raw`printf '\377\376s\0e\0' # sesame`, 'not UTF-8'],
  ])('%s fails by name and reveals nothing', async (command, cause) => {
    const problem = await runPasswordCommand(command).catch((error) => error);
    expect(problem).toMatchObject({
      code: 'password-command-failed',
      message: expect.stringContaining(cause),
    });
    expect(inspect(problem)).not.toContain('sesame');
  });

  test('that hangs is ended', async () => {
    await expect(runPasswordCommand('exec sleep 60', 50)).rejects.toThrow('did not finish');
  });
});
