import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { commandLine } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';
import { startCli } from '../support/launch.ts';
import { fixture, note, treeOf } from '../support/mail-files.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const MSG = Buffer.from('d0cf11e0a1b11ae1', 'hex');

describe('show', () => {
  test('prints what is read of each message in a file', async () => {
    const cli = commandLine();
    expect(await cli.json('show', fixture('emlx.emlx'))).toMatchObject([
      { from: 'desk@lotto.example', fromName: 'Desk', subject: 'Cash prize 0', text: 'Claim prize 0 now.' },
    ]);
    expect((await cli.json('show', fixture('mbox-no-time.mbox'))).map(({ index }) => index)).toEqual([
      1, 2, 3,
    ]);
  });

  test('keeps mail as text on a terminal, and says why it reads no more', async () => {
    const root = treeOf({
      'a.eml': `${note('[SPAM] Pills')}red\x1b[31m\n`,
      'deep.eml': `From: desk@lotto.example\nSubject: Deep\nContent-Type: text/html\n\n${'<b>'.repeat(2100)}`,
      'a.msg': MSG,
    });
    const show = (name) => commandLine().run(['show', join(root, name)]);
    expect((await show('a.eml')).stdout).toBe('From: ann@example.org\nSubject: Pills\n\nHello\nred[31m\n');
    expect((await show('deep.eml')).stdout).toBe(
      'From: desk@lotto.example\nSubject: Deep\nUnreadable: it is nested too deep\n',
    );
    expect(await show('a.msg')).toMatchObject({ code: 1, stderr: expect.stringContaining('Outlook') });
    expect(await show('absent')).toMatchObject({ code: 1, stderr: expect.stringContaining('no such file') });
  });
});

test('a sync outlives its standard error, and its mail is shown by id', async () => {
  const [cli, address] = [commandLine(), 'closed@example.org'];
  server.fill(address, 'INBOX', [note('[SPAM] Pills')]);
  await cli.addAccount(server, address);
  const { child, result } = await startCli(['sync', '--watch'], { home: cli.home });
  result.catch(() => {});
  child.stderr.destroy();
  try {
    await vi.waitFor(async () => expect(await cli.json('list')).toHaveLength(1), { timeout: 60_000 });
    expect(child.exitCode).toBeNull();
  } finally {
    child.kill();
  }
  const [{ id }] = await cli.json('list');
  expect(await cli.json('show', String(id))).toMatchObject([{ id, from: 'ann@example.org', text: 'Hello' }]);
});
