import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { commandLine, scratchFolder } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';
import { letter, letters, sourcesOf } from '../support/letters.ts';
import { publicMail } from '../support/public-mail.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

function writeFiles(sources, folder = scratchFolder()) {
  return sources.map((source, index) => {
    writeFileSync(join(folder, `${index}.eml`), source);
    return join(folder, `${index}.eml`);
  });
}

async function trained() {
  const [cli, folder] = [commandLine(), scratchFolder()];
  const mbox = letters('spam', 40).map(
    ({ source }) => `From - Thu Jan  1 00:00:00 2026\n${source.replaceAll('\r', '')}\n`,
  );
  writeFileSync(join(folder, 'Junk'), mbox.join(''));
  for (const part of ['Maildir/cur', 'Maildir/new', 'Maildir/tmp', 'saved'])
    mkdirSync(join(folder, part), { recursive: true });
  writeFiles(sourcesOf(letters('good', 30)), join(folder, 'Maildir/cur'));
  writeFiles(sourcesOf(letters('good', 20)), join(folder, 'saved'));
  const train = () =>
    cli.ok('train', '--spam', join(folder, 'Junk'), '--good', join(folder, 'Maildir'), join(folder, 'saved'));
  return { cli, train, first: await train() };
}

test('train learns from an mbox, a Maildir and a folder, and twice counts once', async () => {
  const { cli, train, first } = await trained();
  const files = writeFiles(sourcesOf([letter('spam'), letter('good')]));
  const verdicts = await cli.json('classify', ...files);
  expect(first).toMatch('Learnt 90 messages: 40 spam, 50 good.');
  expect(verdicts).toMatchObject([{ verdict: 'spam' }, { verdict: 'good' }]);
  expect(await train()).toMatch(/Learnt 0 messages.*\nSkipped 90: already known/);
  expect(await cli.json('classify', ...files)).toEqual(verdicts);
  expect(await cli.run(['train', '--spam', join(cli.home, 'absent')])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('absent'),
  });
});

describe('filter', () => {
  const message = Buffer.concat([Buffer.from(letter('spam').source), Buffer.from([0xff, 0x00, 0xb7])]);

  test('adds one header and changes nothing else', async () => {
    const { cli } = await trained();
    const { code, bytes } = await cli.run(['filter'], { input: message });
    const end = bytes.indexOf('\r\n') + 2;
    expect([code, bytes.toString('latin1', 0, end)]).toEqual([
      0,
      expect.stringMatching(/^X-Mailsift: spam; score=\d+\.\d+\r\n$/),
    ]);
    expect(bytes.subarray(end).equals(message)).toBe(true);
  });

  test('passes the message on whole when anything fails', async () => {
    const cli = commandLine(scratchFolder());
    const large = Buffer.concat([message, Buffer.alloc(5_000_000, 'line\n')]);
    const failures = [
      await cli.run(['filter', '--acount', 'x'], { input: large }),
      await cli.run(['filter', '--account'], { input: large }),
      await cli.run(['filter', '--account', 'nobody@example.org'], { input: large }),
    ];
    writeFileSync(
      join(cli.home, 'mailsift.db'),
      'This is no database, and is long enough to be read as a header.'.repeat(9),
    );
    failures.push(await cli.run(['filter'], { input: large }));
    expect(failures.map(({ code, bytes }) => [code, bytes.equals(large)])).toEqual(Array(4).fill([1, true]));
  });
});

describe('export and import', () => {
  test('carry settings, senders, corrections and verdicts to another computer, and no secret', async () => {
    const [here, there, address] = [commandLine(), commandLine(), 'moving-house@example.org'];
    const mail = publicMail(400);
    for (const { spam, source } of mail.slice(0, 300))
      server.fill(address, spam ? 'Junk' : 'INBOX', [source]);
    await here.addAccount(server, address);
    await here.ok('sync');
    const [corrected] = await here.json('list', '--verdict', 'spam');
    await here.ok('mark', 'good', String(corrected.id));
    await here.ok('senders', 'block', 'noisy.example');
    await here.ok('settings', '--caution', 'eager');
    const files = writeFiles(mail.slice(300).map(({ source }) => source));
    const verdicts = await here.json('classify', ...files);

    const file = join(scratchFolder(), 'export');
    await here.ok('export', file);
    expect(statSync(file).mode & 0o077).toBe(0);
    expect(gunzipSync(readFileSync(file)).includes(server.password)).toBe(false);
    await there.ok('import', file);
    expect(await there.json('classify', ...files)).toEqual(verdicts);
    expect(await there.ok('import', file)).toMatch(/Imported 0 new/);
    expect(await there.ok('settings')).toContain('eager');

    await there.addAccount(server, address);
    await there.ok('sync');
    const withoutIds = (rows) => rows.map((row) => ({ ...row, id: 0 }));
    expect(withoutIds(await there.json('senders', 'list'))).toEqual(
      withoutIds(await here.json('senders', 'list')),
    );
    expect((await there.json('list')).filter(({ basis }) => basis === 'correction')).toMatchObject([
      { subject: corrected.subject, verdict: 'good' },
    ]);
    expect(await there.json('classify', ...files)).toEqual(verdicts);
  });

  test('a damaged or newer file is refused, and changes nothing', async () => {
    const [{ cli: here }, there] = [await trained(), commandLine()];
    const file = join(scratchFolder(), 'export');
    await here.ok('settings', '--caution', 'eager');
    await here.ok('export', file);
    const packed = readFileSync(file);
    const text = gunzipSync(packed).toString();
    for (const [bytes, cause] of [
      [packed.subarray(0, packed.length - 20), /damaged/],
      [packed.map((byte, index) => (index === packed.length >> 1 ? ~byte : byte)), /damaged/],
      [gzipSync(text.replace('{"type":"end"}\n', '')), /damaged/],
      [gzipSync(text.replace('"label":"spam"', '"label":"ham"')), /damaged/],
      [gzipSync(text.replace('"version":2', '"version":3')), /newer Mailsift/],
      [Buffer.from(letter('good').source), /not a Mailsift export/],
      [Buffer.alloc(0), /damaged/],
    ]) {
      writeFileSync(file, bytes);
      expect(await there.run(['import', file])).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(cause),
      });
    }
    expect(await there.ok('settings')).toContain('balanced');
    expect(await there.ok('doctor')).toContain(' 0 examples');
  });
});
