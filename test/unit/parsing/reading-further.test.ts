import { deflateSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { startParser } from '../../../main/engine/workers/parsing/parser.ts';
import { EXTRAS } from '../../../shared/mail.ts';
import {
  LONG_MAIL,
  mailWith,
  mailWithAttachments,
  multipart,
  part,
  pdfOf,
  pdfSaying,
  qrCode,
} from '../../support/attached-mail.ts';

const parser = startParser();
afterAll(() => parser.close());

async function read(source, depth = undefined) {
  const [{ summary, digest }] = await parser.parse([source], EXTRAS, depth);
  return { ...summary, ...JSON.parse(digest) };
}
const withFiles = (text, ...files) => mailWith('s', multipart('mixed', part('text/plain', text), ...files));
const pdfPart = (bytes) => part('application/pdf', bytes, 'a.pdf');

test.each(LONG_MAIL)('text past the prefix is read, under the same fingerprint: $subject', async (mail) => {
  const [prefix, whole] = [await read(mail.source), await read(mail.source, 'text')];
  expect(prefix.text).not.toContain(mail.words);
  expect(whole).toMatchObject({
    text: mail.words,
    snippet: mail.words,
    fingerprint: prefix.fingerprint,
    version: 2,
  });
});

test.each(await mailWithAttachments())(
  'an attachment is opened only at full depth: $subject',
  async (mail) => {
    expect((await read(mail.source, 'text')).text).toBe('See attached.');
    const { text, links } = await read(mail.source, 'attachments');
    expect(text).toContain(mail.words);
    if (mail.words.startsWith('https')) expect(links).toEqual([mail.words]);
  },
);

test('attachments stay shut beside a text that says enough, past the fourth, and past a mebibyte', async () => {
  const textOf = async (...parts) => (await read(withFiles(...parts), 'attachments')).text;
  expect(await textOf('A long letter. '.repeat(40), pdfPart(pdfSaying('Secret')))).not.toContain('Secret');
  expect(await textOf('Hi', ...[...'ABCDE'].map((word) => pdfPart(pdfSaying(word))))).toBe('Hi\nA\nB\nC\nD');
  expect(await textOf('Hi', pdfPart(Buffer.concat([pdfSaying('Large'), Buffer.alloc(2 ** 20, ' ')])))).toBe(
    'Hi',
  );
});

test('a damaged or outsized attachment costs only its own words', async () => {
  const { png } = await qrCode('unseen');
  png.writeUInt32BE(60_000, 16);
  png.writeUInt32BE(60_000, 20);
  const files = [pdfPart('%PDF-1.4 cut'), part('image/png', png, 'a.png'), part('text/calendar', 'BEGIN:')];
  const source = withFiles('Hi', ...files, pdfPart(pdfSaying('Whole')));
  expect(await read(source, 'attachments')).toMatchObject({ text: 'Hi\nWhole', unreadable: false });
});

test('a PDF that unpacks without end is given up, and the next is read', async () => {
  const drawing = deflateSync(deflateSync(Buffer.alloc(200_000_000, 'q Q '), { level: 1 }));
  const endless = pdfOf(drawing, undefined, '[/FlateDecode /FlateDecode]');
  expect(await read(withFiles('Hi', pdfPart(endless)), 'attachments')).toMatchObject({
    text: 'Hi',
    unreadable: false,
  });
  expect((await read(withFiles('Hi', pdfPart(pdfSaying('Next'))), 'attachments')).text).toBe('Hi\nNext');
});
