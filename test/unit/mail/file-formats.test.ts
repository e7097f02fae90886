import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { create } from 'tar';
import { describe, expect, test } from 'vitest';
import { canonicalPrefix } from '../../../main/mail/canonical.ts';
import { readMbox } from '../../../main/mail/files/mbox.ts';
import { messagesInFile } from '../../../main/mail/files/messages.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { FURTHER_BYTES } from '../../../shared/further-reading.ts';
import {
  emlxOf,
  fixture,
  fixtureText,
  mboxOf,
  note,
  SEPARATOR,
  treeOf,
  zipOf,
} from '../../support/mail-files.ts';

const textOf = (found) => found.fault ?? canonicalPrefix(found.source);
const read = (content, name = 'file') =>
  Array.fromAsync(messagesInFile(join(treeOf({ [name]: content }), name)), textOf);
const notes = (...subjects) => subjects.map((subject) => note(subject).trim());
const tarOf = (files) => create({ cwd: treeOf(files), sync: true }, Object.keys(files)).read();

describe('an mbox', () => {
  test('gives back its messages wherever the reads fall', async () => {
    const line = fc.constantFrom(
      '',
      'text',
      'From me',
      '>From you',
      SEPARATOR.trim(),
      'Note: x',
      'y'.repeat(2700),
    );
    const message = fc.array(line).map((lines) => `Subject: s\n\n${lines.join('\n')}\nend`);
    await fc.assert(
      fc.asyncProperty(
        fc.array(message, { minLength: 1 }),
        fc.integer({ min: 20, max: 9000 }),
        fc.constantFrom('\n', '\r\n'),
        async (messages, size, ending) => {
          const quoted = messages.map((text) => `${text.replace(/^>*From /gm, '>$&')}\n`);
          const file = Buffer.from(mboxOf(...quoted).replaceAll('\n', ending));
          const chunks = Array.from({ length: file.length / size + 1 }, (_, at) =>
            file.subarray(at * size, (at + 1) * size),
          );
          const found = await Array.fromAsync(readMbox(Readable.from(chunks)));
          expect(found.map(({ start }) => canonicalPrefix(start))).toEqual(messages);
        },
      ),
      { seed: 1, numRuns: 80 },
    );
  });

  test.each([
    ['mbox-no-time.mbox', 3],
    ['body-from.mbox', 1],
    ['classify-mbox.mbox', 5],
    ['archive.zip', 4],
  ])('%s holds %i', async (name, count) => {
    const found = await Array.fromAsync(messagesInFile(fixture(name)), textOf);
    expect(found).toEqual(Array(count).fill(expect.stringContaining('Subject: ')));
  });

  test.each([
    'From ',
    'From -',
    'From MAILER-DAEMON',
    'From - lun. 4 mai 2026 10:00',
    'From ???@??? Mon May 04 10:00:00 2026',
    'From "Ann Lee"@example.org  Mon May  4 10:00 2026',
    'From ann at example.org 2026-05-04 10:00:00',
  ])('is parted by "%s"', async (line) => {
    expect(await read(`${line}\n${note('a')}\n${line}\n${note('b')}`)).toEqual(notes('a', 'b'));
  });

  test.each([
    'From 9:30 until noon we are shut.\nSubject: keys',
    'From Monday 4 May 2026 at 9:30\nAgenda: keys',
    'From Ann\nPS: bring keys',
    `${SEPARATOR}and so on`,
  ])('is not parted by "%s"', async (lines) => {
    expect(await read(mboxOf(`${note('a')}\n${lines}`))).toEqual([`${note('a')}\n${lines}`]);
  });

  test('holds only the start of a large message', async () => {
    const root = treeOf({ large: mboxOf(note('a') + 'x\n'.repeat(4_000_000), note('b')) });
    const sizes = await Array.fromAsync(messagesInFile(join(root, 'large')), ({ source }) => source.length);
    expect(sizes.map((size) => size <= FURTHER_BYTES)).toEqual([true, true]);
  });
});

test.each(['saved.eml', 'SAVED.EML', 'cur/1.host'])(
  '%s stays whole though it quotes an mbox',
  async (name) => {
    expect(await read(mboxOf(note('a'), note('b')), name)).toHaveLength(1);
  },
);

test('an emlx file gives its text without Apple’s list, in base64 too', async () => {
  const base64 = emlxOf('Subject: s\nContent-Transfer-Encoding: base64\n\nQ2xhaW0gcHJpemUgMCBub3cu\n');
  for (const file of [fixtureText('emlx.emlx'), base64]) {
    const [message] = await read(file);
    expect((await parseMail(Buffer.from(message))).digest.text).toBe('Claim prize 0 now.');
  }
});

const SAVED = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
};
const PACKED = [
  (name, content) => [name, content],
  (name, content) => [`${name}.gz`, gzipSync(content)],
  (name, content) => ['mail.zip', zipOf({ [name]: content })],
  (name, content) => ['mail.tgz', gzipSync(tarOf({ [name]: content }))],
];

test.each(Object.keys(SAVED))(
  'each kind of file reads the same with %s, packed or not, in either case',
  async (way) => {
    const kinds = [
      ['a.eml', note('a'), notes('a')],
      ['a.emlx', emlxOf(note('a')), notes('a')],
      ['a.mbox', mboxOf(note('a'), note('b')), notes('a', 'b')],
    ];
    for (const [plainName, text, expected] of kinds) {
      for (const pack of PACKED) {
        const [name, content] = pack(plainName, SAVED[way](text));
        expect(await read(content, name)).toEqual(expected);
        expect(await read(content, name.toUpperCase())).toEqual(expected);
      }
    }
  },
);

test('an archive goes on past a large message, an empty file and its own bookkeeping', async () => {
  const files = {
    'a.eml': note('a') + 'x\n'.repeat(400_000),
    b: '',
    '._c.eml': '\0\x05',
    'c.eml': note('c'),
  };
  for (const archive of [zipOf(files), tarOf(files)]) {
    expect(await read(archive)).toEqual([expect.stringContaining(note('a')), '', ...notes('c')]);
  }
});

test('an archive that is cut short anywhere says so', async () => {
  const mbox = fixtureText('classify-mbox.mbox');
  for (const archive of [
    gzipSync(mbox),
    zipOf({ mbox }),
    gzipSync(tarOf({ mbox })),
    tarOf({ mbox }).subarray(0, 1500),
  ]) {
    for (const share of [0.3, 0.6, 0.9]) {
      expect((await read(archive.subarray(0, archive.length * share))).at(-1)).toBe('damaged');
    }
  }
});

test('what cannot be opened is named for what it is', async () => {
  const layered = Array.from({ length: 9 }).reduce((content) => gzipSync(content), note('a'));
  expect(await read(Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'Prize.MSG')).toEqual(['outlook']);
  expect(await read('!BDN\0\0', 'archive.pst')).toEqual(['outlook']);
  expect(await read('Rar!\x1a\x07')).toEqual(['archive']);
  expect(await read(zipOf({ 'inner.zip': readFileSync(fixture('archive.zip')) }))).toEqual(['archive']);
  expect(await read(layered)).toEqual(['archive']);
});
