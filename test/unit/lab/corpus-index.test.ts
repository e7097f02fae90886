import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readIndex } from '../../../main/lab/corpus-index.ts';

const folder = mkdtempSync(join(tmpdir(), 'mailsift-index-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content) {
  writeFileSync(join(folder, 'index'), content);
  return (await readIndex(folder)).map(({ label, path, account }) => [label, path, account]);
}

test.each([
  ['clean', 'ham data/1 张伟\nspam ../2 bo\n'],
  ['CRLF and a byte-order mark', '\uFEFFham data/1 张伟\r\nspam ../2 bo\r\n'],
  ['CR alone, with no last line end', 'ham data/1 张伟\rspam ../2 bo'],
  ['blank lines and padding', '\n  ham   data/1 张伟 \n \t\nspam ../2  bo\t\n\n'],
  ['tabs', 'ham\tdata/1\t张伟\nspam\t../2\tbo\n'],
  ['capitals and backslashes', 'Ham data\\1 张伟\nSPAM ..\\2 bo\n'],
  ['an absolute path', `ham\t${join(folder, 'data/1')}\t张伟\nspam ../2 bo\n`],
])('reads an index saved with %s', async (_, content) => {
  expect(await read(content)).toEqual([
    ['good', join(folder, 'data/1'), '张伟'],
    ['spam', resolve(folder, '../2'), 'bo'],
  ]);
});

test('lines without an account share one, and tabs allow spaces in a path', async () => {
  expect(await read('ham a\nspam\told mail/b.eml\n')).toEqual([
    ['good', join(folder, 'a'), 'default'],
    ['spam', join(folder, 'old mail/b.eml'), 'default'],
  ]);
  expect(await readIndex(join(folder, 'index'))).toEqual(await readIndex(folder));
});

test.each([
  ['ham a\n\njunk b\n', /Line 3 .* but is "junk b"/],
  ['spam\n', /Line 1 .* should read/],
  ['ham my old mail.eml bo\n', /put tabs between the columns/],
  [' \n', /names no messages/],
  [Buffer.from('\uFEFFham a\n', 'utf16le'), /Cannot read the corpus index .*utf-8/],
])('refuses %j and names the cause', async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({
    message: expect.stringMatching(message),
  });
});

test('names a corpus that is not there', async () => {
  await expect(readIndex(join(folder, 'absent'))).rejects.toThrow(/absent: There is no such file/);
});
