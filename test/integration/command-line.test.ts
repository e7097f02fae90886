import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { commandLine, scratchFolder, serverFlags } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';
import { startCli } from '../support/launch.ts';
import { letter, letters, sourcesOf } from '../support/letters.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

async function synced(address, ...flags) {
  const cli = commandLine();
  server.fill(address, 'INBOX', sourcesOf(letters('good', 60)));
  server.fill(address, 'Junk', sourcesOf(letters('spam', 40)));
  await cli.addAccount(server, address, ...flags);
  await cli.ok('sync');
  return { cli, mailbox: server.mailbox(address) };
}

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const allBytes = (folder) =>
  filesIn(folder)
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, 'latin1'))
    .join();

describe('account', () => {
  test('add checks the login, says whether mail will move, and does not sync', async () => {
    const cli = commandLine();
    server.fill('a@example.org', 'INBOX', [letter('good').source]);
    expect(await cli.addAccount(server, 'A@Example.org', '--user', 'a@example.org')).toMatch(
      /new spam moves to Junk/,
    );
    expect(
      await cli.addAccount(
        { ...server, port: server.starttlsPort },
        'b@example.org',
        '--starttls',
        '--review-only',
      ),
    ).toMatch(/only reviews/);
    expect(await cli.json('account', 'list')).toMatchObject([
      { address: 'a@example.org', security: 'tls', moving: true, lastSync: null },
      { address: 'b@example.org', security: 'starttls', moving: false },
    ]);
    expect(await cli.json('list')).toEqual([]);
    await expect(cli.addAccount(server, 'a@example.org')).rejects.toThrow(/already connected/);
  });

  test('a failure names its cause, exits non-zero and saves nothing', async () => {
    const cli = commandLine();
    const [host, port] = [
      ['--host', server.host],
      ['--port', String(server.port)],
    ];
    for (const [flags, input, cause] of [
      [serverFlags(server), 'not-it\n', /Wrong password/],
      [[...host, ...port], `${server.password}\n`, /Untrusted certificate/],
      [[...serverFlags(server), '--password-command', 'exit 3'], '', /password command/],
      [[...host, ...port, '--ca', import.meta.filename], '', /not a PEM or DER certificate/],
      [[...host, '--port', 'imaps'], '', /whole number/],
      [serverFlags(server), '', /No password/],
    ]) {
      expect(await cli.run(['account', 'add', 'c@example.org', ...flags], { input })).toMatchObject({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(cause),
      });
    }
    expect(await cli.json('account', 'list')).toEqual([]);
  });

  test('without a keychain the password is asked for at each start, and no file holds it or is open to others', async () => {
    const cli = commandLine();
    const input = `${server.password}\r\n`;
    server.fill('d@example.org', 'INBOX', [letter('good').source]);
    expect(
      await cli.run(['account', 'add', 'd@example.org', ...serverFlags(server)], { input }),
    ).toMatchObject({ code: 0 });
    expect(await cli.run(['sync'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/No password/) });
    expect(await cli.run(['sync'], { input })).toMatchObject({ code: 0 });
    expect(allBytes(cli.home)).not.toContain(server.password);
    expect([cli.home, ...filesIn(cli.home)].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  });

  test('remove leaves no trace of its mail, and no influence', async () => {
    const { cli, mailbox } = await synced('leaving@example.org');
    const file = join(scratchFolder(), 'spam.eml');
    writeFileSync(file, letter('spam').source);
    await cli.addAccount(server, 'staying@example.org');
    const scoreForOther = async () =>
      (await cli.json('classify', file, '--account', 'staying@example.org'))[0].score;
    expect(await scoreForOther()).toBeGreaterThan(0);

    await cli.ok('account', 'remove', 'leaving@example.org');
    expect(await scoreForOther()).toBe(0);
    expect(allBytes(cli.home)).not.toMatch(/leaving@|cash prize|colleagues/);
    expect(await mailbox.list('INBOX')).toHaveLength(60);
  });
});

test('sync, list, why, mark, log and undo tell one story', async () => {
  const { cli, mailbox } = await synced('story@example.org');
  const spam = letter('spam');
  await mailbox.deliver('INBOX', spam.source);
  const listed = async () => (await cli.json('list')).find(({ subject }) => subject === spam.subject);

  expect(await cli.ok('sync', '--dry-run')).toContain(spam.subject);
  expect(await mailbox.subjects('INBOX')).toContain(spam.subject);
  expect(await cli.ok('sync')).toMatch(/moved 1;/);
  const row = await listed();
  expect(row).toMatchObject({
    account: 'story@example.org',
    folder: 'Junk',
    uid: await mailbox.uidOf('Junk', spam.subject),
    from: spam.from,
    verdict: 'spam',
  });
  expect(await cli.ok('why', String(row.id))).toMatch(/Verdict: spam[^]*\+\d\.\d+\tspam\t/);

  await cli.ok('mark', 'good', String(row.id));
  expect(await mailbox.subjects('INBOX')).toContain(spam.subject);
  expect(await listed()).toMatchObject({ id: row.id, folder: 'INBOX', verdict: 'good' });
  expect((await listed()).score).toBeLessThan(row.score);

  await cli.ok('undo');
  expect(await listed()).toMatchObject({ folder: 'Junk', verdict: 'spam' });
  expect(await cli.run(['undo'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/nothing to undo/),
  });
  const log = await cli.json('log');
  expect(log).toMatchObject([
    { cause: 'marked-good', state: 'undone' },
    { cause: 'sorted', state: 'done' },
  ]);
  await cli.ok('undo', String(log[1].id));
  expect(await mailbox.subjects('INBOX')).toContain(spam.subject);

  expect(await cli.run(['undo'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/nothing to undo/),
  });
  expect(await cli.run(['mark', 'spam', String(row.id), '99999'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no message 99999/),
  });
  expect(await listed()).toMatchObject({ folder: 'INBOX' });
});

test('sync --watch sorts mail as it arrives, and ends cleanly', async () => {
  const { cli, mailbox } = await synced('watch@example.org');
  const { child, result } = await startCli(['sync', '--watch'], { home: cli.home });
  for (const spam of letters('spam', 2)) {
    await mailbox.deliver('INBOX', spam.source);
    await vi.waitFor(async () => expect(await mailbox.subjects('Junk')).toContain(spam.subject), {
      timeout: 40_000,
      interval: 100,
    });
  }
  child.kill('SIGTERM');
  expect(await result).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/sorted\tINBOX -> Junk\tdone/),
  });
});

test('classify gives a line a file, in order, with no account, and mail stays text on a terminal', async () => {
  const [cli, folder] = [commandLine(), scratchFolder()];
  const files = ['one.eml', 'absent.eml', 'two.eml'].map((name) => join(folder, name));
  writeFileSync(files[0], letter('good', { Subject: '=?utf-8?q?red=1B[31m=0Aline=C2=9B?=' }).source);
  writeFileSync(files[2], letter('spam', { Subject: '发票' }).source);
  expect(await cli.json('classify', files[2], files[0])).toMatchObject([
    { file: files[2], subject: '发票', score: 0, verdict: 'unsure', reasons: [] },
    { file: files[0], verdict: 'unsure' },
  ]);
  const { code, stdout, stderr } = await cli.run(['classify', ...files]);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t')[0]),
  ).toEqual(files);
  expect(stdout.replace(/[\t\n]/g, '')).not.toMatch(/\p{Cc}/u);
  expect([code, stderr]).toEqual([1, expect.stringContaining('absent.eml')]);
});

test('senders and settings are kept, and verdicts follow', async () => {
  const { cli } = await synced('rules@example.org', '--review-only');
  await cli.ok('senders', 'block', 'colleagues.example');
  expect(await cli.json('senders', 'list')).toMatchObject([
    { kind: 'block', pattern: 'colleagues.example', account: null },
    { kind: 'own', pattern: 'rules@example.org' },
  ]);
  expect(await cli.json('list', '--verdict', 'good')).toEqual([]);
  await cli.ok('senders', 'remove', 'colleagues.example');
  expect(await cli.json('list', '--verdict', 'good')).toHaveLength(60);
  for (const name of ['balanced', 'normal']) {
    await cli.ok('settings', '--caution', 'eager');
    expect(await cli.ok('settings', '--caution', name)).toMatch(/^caution\tbalanced\n/);
  }
  await cli.ok('settings', '--caution', 'careful');
  expect(await cli.ok('settings', '--sharing', 'off')).toBe('caution\tcareful\nsharing\toff\n');
});

test('doctor checks each part, and neither its report nor the log names anything private', async () => {
  const { cli } = await synced('private@example.org');
  const passwordFile = join(scratchFolder(), 'password');
  writeFileSync(passwordFile, server.password);
  await cli.ok(
    'account',
    'add',
    'failing@example.org',
    ...serverFlags(server),
    '--password-command',
    `cat ${passwordFile}`,
  );
  writeFileSync(passwordFile, 'changed');
  expect(await cli.run(['sync'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('private@example.org'),
  });

  const { code, stdout } = await cli.run(['doctor']);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^ok\truntime.*\nnote\tkeychain.*\nok\tdatabase.*\nok\tmodel.*\nok\taccount 1.*\nfailed\taccount 2\twrong-password\n$/,
  );
  expect(stdout + readFileSync(join(cli.home, 'mailsift.log'), 'utf8')).not.toMatch(
    /@|127\.0|mailsift-test|horse/,
  );
});
