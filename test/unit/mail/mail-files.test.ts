import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { canonicalPrefix } from '../../../main/mail/canonical.ts';
import { readMailFiles } from '../../../main/mail/mail-files.ts';
import { readMbox } from '../../../main/mail/mbox.ts';
import { withVerdictHeader } from '../../../main/mail/verdict-header.ts';

const root = mkdtempSync(join(tmpdir(), 'mailsift-files-'));
afterAll(() => rmSync(root, { recursive: true }));

function write(name, content) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
const textsOf = (messages) => Array.fromAsync(messages, (message) => canonicalPrefix(message));
const read = (...paths) => textsOf(readMailFiles(paths));
const SEPARATOR = 'From 1790@xxx Mon May 04 10:00:00 +0000 2026\n';

test('an mbox gives back its messages wherever the reads fall', async () => {
  const line = fc.constantFrom(
    '',
    'text',
    'From me',
    '>From you',
    SEPARATOR.trim(),
    'Note: x',
    'y'.repeat(700),
  );
  const message = fc.array(line).map((lines) => `Subject: s\n\n${lines.join('\n')}\nend`);
  await fc.assert(
    fc.asyncProperty(
      fc.array(message, { minLength: 1 }),
      fc.integer({ min: 20, max: 3000 }),
      fc.boolean(),
      async (messages, chunk, isCrlf) => {
        const mbox = messages.map((text) => `${SEPARATOR}${text.replace(/^>*From /gm, '>$&')}\n\n`).join('');
        const file = await open(write('random.mbox', isCrlf ? mbox.replaceAll('\n', '\r\n') : mbox));
        expect(await textsOf(readMbox(file, chunk)).finally(() => file.close())).toEqual(messages);
      },
    ),
    { seed: 1, numRuns: 80 },
  );
});

test('Thunderbird’s deleted mail is skipped, and an unquoted From line splits nothing', async () => {
  const kept = 'X-Mozilla-Status: 0001\nSubject: kept\n\nHi\n\nFrom 9:30 we are open\nall day';
  const path = write(
    'Inbox',
    `\ufeffFrom - Mon May 04 10:00:00 2026\nX-Mozilla-Status: 0009\nSubject: gone\n\nx\n\nFrom \n${kept}\n`,
  );
  expect(await read(path)).toEqual([kept]);
});

test('only the start of a large message is held', async () => {
  const path = write(
    'large.mbox',
    `${SEPARATOR}Subject: a\n\n${'x\n'.repeat(2_000_000)}${SEPARATOR}Subject: b\n\nx\n`,
  );
  const messages = await Array.fromAsync(readMailFiles([path]));
  expect(messages.map((message) => message.length < 200_000)).toEqual([true, true]);
});

test('a Maildir gives its own mail, not its other folders or half-delivered files', async () => {
  for (const name of ['cur/1', 'new/2', 'tmp/3', '.Junk/cur/4', 'dovecot-uidlist'])
    write(`Maildir/${name}`, `Subject: ${name}\n`);
  expect(await read(join(root, 'Maildir'))).toEqual(['Subject: cur/1', 'Subject: new/2']);
});

test('a folder gives the mail at any depth, once, and nothing else', async () => {
  write('saved/a.EML', 'Subject: a\n');
  write('saved/deeper/b.mbox/mbox', `${SEPARATOR}Subject: b\n\n${SEPARATOR}Subject: c\n`);
  write('saved/notes.txt', 'todo: sort these\n');
  symlinkSync(join(root, 'saved'), join(root, 'saved/loop'), 'junction');
  expect(await read(join(root, 'saved'))).toEqual(['Subject: a', 'Subject: b', 'Subject: c']);
});

test('a missing path, or one with no mail, is named', async () => {
  const missing = readMailFiles([write('one.eml', 'Subject: a\n'), join(root, 'nope')])[
    Symbol.asyncIterator
  ]();
  await expect(missing.next()).rejects.toMatchObject({
    code: 'bad-file',
    message: expect.stringMatching(/nope.*no such file/),
  });
  for (const content of ['', 'PK\x03\x04\0\0', 'From here on, prose.\nMore prose.']) {
    await expect(read(write('other.zip', content))).rejects.toThrow(/other.zip holds no mail/);
  }
});

test('the verdict goes above a forged one, in the message’s own line ending', () => {
  const marked = (text, value = 'spam') => withVerdictHeader(Buffer.from(text), value).toString();
  expect(marked('X-Mailsift: good\r\n\r\nx')).toBe('X-Mailsift: spam\r\nX-Mailsift: good\r\n\r\nx');
  expect(marked(`${SEPARATOR}To: a\r\n`)).toBe(`${SEPARATOR}X-Mailsift: spam\r\nTo: a\r\n`);
  expect(marked('\nBody only')).toBe('X-Mailsift: spam\n\nBody only');
  expect(marked('To: a\n', 'spam\nBcc: b')).toBe('X-Mailsift: spam Bcc: b\nTo: a\n');
});

test('adding the verdict changes no other byte', async () => {
  await fc.assert(
    fc.property(fc.constantFrom('', SEPARATOR, '\ufeff', 'From '), fc.uint8Array(), (start, rest) => {
      const source = Buffer.concat([Buffer.from(start), rest]);
      const marked = withVerdictHeader(source, 'good').toString('latin1');
      expect(marked.replace(/X-Mailsift: good\r?\n/, '')).toBe(source.toString('latin1'));
    }),
    { seed: 2 },
  );
});
