import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { commandLine } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';
import { startCli } from '../support/launch.ts';
import { fixture, mboxOf, note, treeOf } from '../support/mail-files.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const MSG = Buffer.from('d0cf11e0a1b11ae1', 'hex');

describe('train', () => {
  test.each([
    [['--good', fixture('takeout.mbox')], 1, 2],
    [['--good', fixture('profile'), '--spam', fixture('profile/Junk')], 2, 2],
    [[fixture('archive.zip')], 4, 0],
  ])('%j says what it learnt', async (args, spam, good) => {
    expect(await commandLine().json('train', ...args)).toEqual([{ spam, good, skipped: 0, reasons: [] }]);
  });

  test('past the model’s capacity it still counts every message, and learns what is new at the end', async () => {
    const letters = (count, subject, top) =>
      Array.from({ length: count }, (_, at) => note(`${subject} ${at}`, top));
    const offer = 'From: desk@lotto.example\nX-Mailer: Blast\n';
    const root = treeOf({
      'good.mbox': mboxOf(...letters(24_000, 'Minutes of the garden club')),
      'spam.mbox': mboxOf(...letters(200, 'Claim a cash prize today', offer)),
      'good.eml': note('Minutes of the garden club, again'),
      'spam.eml': note('Claim a cash prize today, again', offer),
    });
    const cli = commandLine();
    const train = () =>
      cli.json('train', '--good', join(root, 'good.mbox'), '--spam', join(root, 'spam.mbox'));
    expect(await train()).toMatchObject([{ good: 24_000, spam: 200, skipped: 0 }]);
    const [good, spam] = await cli.json('classify', join(root, 'good.eml'), join(root, 'spam.eml'));
    expect([good.verdict, spam.score > 0]).toEqual(['good', true]);
    expect(await train()).toMatchObject([
      { good: 0, spam: 0, reasons: [{ reason: 'known', count: 24_200 }] },
    ]);
    const [lesson] = await cli.json('lessons', 'list');
    await cli.ok('lessons', 'forget', String(lesson.id));
    expect(await cli.json('classify', join(root, 'spam.eml'))).toMatchObject([
      { basis: 'too-little-learnt' },
    ]);
  }, 180_000);

  test('learns a forward’s attachment, as one lesson that can be forgotten and learnt again', async () => {
    const cli = commandLine();
    const train = (...flags) =>
      cli.json('train', ...flags, '--spam', fixture('forwarded.eml'), '--good', fixture('body-from.mbox'));
    const learnt = [{ spam: 1, good: 1, skipped: 0 }];
    expect(await train('--dry-run')).toMatchObject(learnt);
    expect(await cli.json('lessons', 'list')).toEqual([]);
    expect(await train()).toMatchObject(learnt);
    expect(await train()).toMatchObject([{ spam: 0, good: 0, reasons: [{ reason: 'known', count: 2 }] }]);
    const [lesson, another] = await cli.json('lessons', 'list');
    expect([lesson, another]).toMatchObject([{ spam: 1, good: 1 }, undefined]);
    expect(await cli.json('lessons', 'show', String(lesson.id))).toContainEqual(
      expect.objectContaining({ label: 'spam', from: 'desk@lotto.example', subject: 'Cash prize 0' }),
    );
    await cli.ok('lessons', 'forget', String(lesson.id));
    expect(await train()).toMatchObject(learnt);
  });

  test('goes on past what it cannot learn, and accounts for all of it', async () => {
    const root = treeOf({
      empty: '',
      'prize.msg': MSG,
      'deep.eml': `Subject: Deep\nContent-Type: text/html\n\n${'<b>'.repeat(2100)}`,
      'Maildir/cur/1.host': gzipSync(note('a')),
      'Maildir/.Garden/cur/2.host': note('b'),
      'Maildir/.Junk/cur/3.host': note('c'),
      'Maildir/.Sent/cur/4.host': note('d'),
      'again.eml': note('a'),
    });
    const paths = (...names) => names.map((name) => join(root, name));
    const args = [
      '--good',
      ...paths('empty', 'prize.msg', 'deep.eml', 'Maildir'),
      '--spam',
      ...paths('again.eml'),
    ];
    const [{ reasons, ...counts }] = await commandLine().json('train', ...args);
    expect(counts).toEqual({ spam: 1, good: 2, skipped: 5 });
    expect(reasons.map(({ reason }) => reason)).toEqual([
      'empty',
      'outlook',
      'unreadable',
      'sent',
      'conflict',
    ]);
  });

  test('fails, with the cause, where it finds nothing to learn or may have missed mail', async () => {
    const root = treeOf({
      'prize.msg': MSG,
      'a.mbox': mboxOf(note('a')),
      'cut.gz': gzipSync(note('b')).subarray(0, 30),
    });
    const train = (...args) => commandLine().run(['train', ...args], { cwd: root });
    const failure = (text) => ({ code: 1, stderr: expect.stringContaining(text) });
    expect(await train('--spam', 'prize.msg')).toMatchObject(failure('Outlook .msg'));
    expect(await train('a.mbox')).toMatchObject(failure('--spam or --good'));
    expect(await train('--spam', 'cut.gz', 'a.mbox')).toMatchObject({
      ...failure('cut short'),
      stdout: 'Learnt 1 message: 1 spam, 0 good.\n',
    });
  });
});

test('classify gives a line for each message of an mbox, and one for a file that has none', async () => {
  const [mbox, root] = [fixture('classify-mbox.mbox'), treeOf({ 'prize.msg': MSG, empty: '' })];
  const { stdout } = await commandLine().run(['classify', '--json', 'prize.msg', mbox, 'empty'], {
    cwd: root,
  });
  const subjects = ['Garden plan 0', 'Garden plan 1', 'Garden plan 2', 'Cash prize 0', 'Cash prize 1'];
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { file: 'prize.msg', verdict: 'unsure', error: expect.stringContaining('Outlook') },
    ...subjects.map((subject, at) => ({ file: mbox, index: at + 1, subject })),
    { file: 'empty', basis: 'unreadable' },
  ]);
});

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
  expect(await cli.json('show', String(id))).toMatchObject([
    { id, from: 'ann@example.org', subject: 'Pills', text: 'Hello' },
  ]);
});
