import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { parseAddressHeader, simpleParser } from 'mailparser';
import { describe, expect, test } from 'vitest';
import { mailboxesIn } from '../../../main/mail/addresses.ts';
import { withoutFilterTag } from '../../../main/mail/filter-marks.ts';
import { fingerprintOf } from '../../../main/mail/fingerprint.ts';
import { MAX_HTML_DEPTH } from '../../../main/mail/html-text.ts';
import { readMime } from '../../../main/mail/mime.ts';
import { MAX_NESTING, MAX_PARTS } from '../../../main/mail/mime-parts.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { renderMail } from '../../../main/mail/render-mail.ts';
import { withVerdictHeader } from '../../../main/mail/verdict-header.ts';
import { PREFIX_BYTES } from '../../../shared/mail.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const crlf = (text) => text.replaceAll('\n', '\r\n');
const parse = (text) => parseMail(Buffer.from(text));
const MBOX_LINE = 'From ann@example.com Mon May  4 10:00:00 2026\n';
const SAVED_FORMS = [
  (text) => text,
  crlf,
  (text) => text.replaceAll('\n', '\r'),
  (text) => `\xef\xbb\xbf${crlf(text)}`,
  (text) => `${MBOX_LINE}${text}\n`,
  (text) => withVerdictHeader(bytes(MBOX_LINE + text), 'good').toString('latin1'),
];

// The fixtures are model-written.
const fixtures = ['well-formed', 'malformed'].flatMap((kind) => {
  const folder = new URL(`../../fixtures/mail/${kind}/`, import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith('.eml'));
  if (names.length === 0) throw new Error(`There are no ${kind} fixtures.`);
  return names.map((name) => ({
    name,
    text: readFileSync(new URL(name, folder), 'latin1'),
    expected: JSON.parse(readFileSync(new URL(name.replace(/eml$/, 'json'), folder), 'utf8')),
  }));
});

test.each(fixtures)('$name reads right however it was saved', async ({ text, expected }) => {
  for (const save of SAVED_FORMS) expect(await parseMail(bytes(save(text)))).toMatchObject(expected);
});

test('a long file and the prefix that a server sends are the same message', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 0, max: 90 }), fc.nat(90), async (width, shift) => {
      const text = `Subject: ${'s'.repeat(shift)}\n\n${`${'x'.repeat(width)}\n`.repeat(70_000 / (width + 1))}`;
      const fetched = bytes(crlf(text)).subarray(0, PREFIX_BYTES);
      for (const save of SAVED_FORMS) expect(fingerprintOf(bytes(save(text)))).toBe(fingerprintOf(fetched));
      expect(await parseMail(bytes(text))).toEqual(await parseMail(fetched));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('messages that differ in one byte have different fingerprints', () => {
  expect(fingerprintOf(bytes('Subject: \xe9\n\nx'))).not.toBe(fingerprintOf(bytes('Subject: \xe8\n\nx')));
  expect(fingerprintOf(bytes('Subject: a\n\nx'))).toMatch(/^[\w-]{22}$/);
});

describe('limits', () => {
  const multipart = (boundary) => `Content-Type: multipart/mixed; boundary=${boundary}\n\n`;
  const nested = (depth) =>
    `Subject: s\n${Array.from({ length: depth }, (_, level) => `${multipart(`b${level}`)}--b${level}\n`).join('')}\ncore`;
  const many = (count) => `Subject: s\n${multipart('b')}${'--b\n\nx\n'.repeat(count)}--b--\n`;

  test('mail at a limit is read, and mail past it is unreadable', async () => {
    expect((await parse(nested(MAX_NESTING))).digest.text).toBe('core');
    expect((await parse(nested(MAX_NESTING + 1))).summary.unreadable).toBe(true);
    expect((await parse(many(MAX_PARTS - 1))).summary.unreadable).toBe(false);
    expect((await parse(many(MAX_PARTS))).summary.unreadable).toBe(true);
    const page = (depth) => `Content-Type: text/html\n\n${'<b>'.repeat(depth)}core`;
    expect((await parse(page(MAX_HTML_DEPTH))).digest.text).toBe('core');
    expect((await parse(page(MAX_HTML_DEPTH + 1))).summary.unreadable).toBe(true);
  });

  test.each([
    ['nested-too-deep', `Subject: s\nContent-Type: text/html\n\n${'<div>'.repeat(2100)}core`],
    ['nested-too-deep', nested(MAX_NESTING + 1)],
    [
      'nested-too-deep',
      `Subject: s\n${'Content-Type: message/rfc822\nContent-Disposition: inline\n\n'.repeat(60)}`,
    ],
    ['too-many-parts', many(MAX_PARTS)],
    ['only-headers', `Subject: s\n${'X-Padding: padding\n'.repeat(4000)}\nCheap pills`],
    ['wrong-charset', `Subject: s\nContent-Type: text/plain; charset=utf-8\n\n${'\xd6\xdc'.repeat(20)}`],
  ])('unreadable mail keeps its header fields, and says why: %s', async (whyUnreadable, rest) => {
    const top = 'From: Desk <desk@lotto.example>\nTo: ann@example.org\nMessage-ID: <1@lotto.example>\n';
    expect(await parseMail(bytes(top + rest))).toMatchObject({
      summary: {
        unreadable: true,
        whyUnreadable,
        fromName: 'Desk',
        fromAddress: 'desk@lotto.example',
        subject: 's',
        messageId: '<1@lotto.example>',
        recipients: ['ann@example.org'],
      },
      digest: { subject: '', text: '' },
    });
  });

  test('headers that fill the whole prefix make a message unreadable, not empty', async () => {
    const mail = await parse(`Subject: s\n${'X-Padding: padding\n'.repeat(4000)}\nCheap pills`);
    expect(mail.summary).toMatchObject({ subject: 's', unreadable: true });
  });

  test('a 50 MB attachment is ordinary mail', async () => {
    const source = Buffer.concat([
      bytes(
        `Subject: Film\n${multipart('b')}--b\n\nHere it is\n--b\nContent-Type: video/mp4; name=film.mp4\n`,
      ),
      bytes('Content-Transfer-Encoding: base64\n\n'),
      Buffer.alloc(68_000_000, `${'A'.repeat(76)}\n`),
    ]);
    const { digest } = await parseMail(source);
    expect(digest).toMatchObject({
      text: 'Here it is',
      attachments: [{ name: 'film.mp4', type: 'video/mp4' }],
    });
    expect((await renderMail(source)).text).toBe('Here it is');
  });

  test('padding with spaces or invisible characters does not push the words out', async () => {
    expect((await parse(`Subject: s\n\n${' \u200b'.repeat(12_000)}Cheap pills`)).digest.text).toBe(
      'Cheap pills',
    );
  });
});

test.each([
  '[SPAM]',
  '***SPAM***',
  '*** GMX Spamverdacht ***',
  '{Spam?}',
  '[Possible Spam]',
  '[SPAM 7.3]',
  'SPAM:',
  '【垃圾邮件】',
  '[?? Probable Spam]',
  '[!! SPAM]',
  '［SPAM］',
  '（疑似垃圾邮件）',
  '〔垃圾郵件〕',
  '＊＊＊SPAM＊＊＊',
])('the tag %s is stripped', (tag) => expect(withoutFilterTag(`${tag} Hello`)).toBe('Hello'));

test.each(['Spam recipes', '[spam-talk] Hello', 'Re: junk in the garage'])(
  'the subject %s is kept',
  (subject) => expect(withoutFilterTag(subject)).toBe(subject),
);

const word = (text) => `=?utf-8?B?${Buffer.from(text).toString('base64')}?=`;

test.each([
  [word('Desk <desk@lotto.example>'), 'Desk'],
  [word('desk@lotto.example'), ''],
  ['"Desk <desk@lotto.example>', 'Desk'],
  ['Desk" <Desk@Lotto.example>', 'Desk'],
  ['"Desk <desk@lotto.example>"', 'Desk'],
  ['"boss@bank.example <desk@lotto.example>', 'boss@bank.example'],
  [`${word('<boss@bank.example>,')} <desk@lotto.example>`, '<boss@bank.example>,'],
  ['=?utf-7?Q?J+APw-rgen?= <desk@lotto.example>', 'Jürgen'],
  ['=?iso-2022-jp?B?GyRCOzMbKEI=?= =?iso-2022-jp?B?GyRCRUQbKEI=?= <desk@lotto.example>', '山田'],
  ['=?gb2312?B?0LvQuw==?= <desk@lotto.example>', '谢谢'],
])('the sender of %s is found', async (from, fromName) => {
  expect((await parse(`From: ${from}\n\nx`)).summary).toMatchObject({
    fromName,
    fromAddress: 'desk@lotto.example',
  });
});

test('an encoded word that is cut short anywhere gives the characters that are whole', async () => {
  const subject = '关于下周会议安排的通知';
  for (const charset of ['gb2312', 'utf-8']) {
    const encoded = iconv.encode(subject, charset).toString('base64');
    for (let length = 4; length <= encoded.length; length++) {
      const { summary } = await parse(`Subject: =?${charset}?B?${encoded.slice(0, length)}\n\nx`);
      const whole =
        Buffer.from(encoded.slice(0, length), 'base64').length / iconv.encode('关', charset).length;
      expect(summary.subject).toBe(subject.slice(0, Math.floor(whole)));
    }
  }
});

describe('charsets', () => {
  const TEXT = '王经理您好，下周三的季度会议改到下午两点，请准时参加。';
  const textOf = async (label, body) =>
    (await parseMail(Buffer.concat([bytes(`Content-Type: text/plain; charset=${label}\n\n`), body]))).digest
      .text;

  test.each(['gbk', 'big5', 'iso-8859-1', 'us-ascii', 'utf-16', 'nonsense'])(
    'UTF-8 labelled %s is UTF-8, wherever the prefix cuts it',
    async (label) => {
      for (const cut of [1, 2, 3]) {
        expect(await textOf(label, Buffer.from(TEXT).subarray(0, -cut))).toContain(TEXT.slice(0, -1));
      }
    },
  );

  test.each(['us-ascii', 'unknown-8bit', 'default_charset', 'hex', '""'])('%s is no label', async (label) => {
    expect(await textOf(label, iconv.encode(TEXT, 'gbk'))).toBe(TEXT);
  });

  test.each([
    ['iso-8859-1', 'caf\xe9', 'café'],
    ['iso-8859-1', '\x93so\x94', '“so”'],
    ['gb2312', '\xe9\x46\x95\x32\x82\x36', '镕𠀀'],
    ['iso-2022-jp', '\x1b$B2q5D\x1b(B', '会議'],
    ['ks_c_5601-1987', '\xc8\xb8\xc0\xc7', '회의'],
  ])('the label %s decides', async (label, body, text) =>
    expect(await textOf(label, bytes(body))).toBe(text),
  );
});

describe('likeness', () => {
  const likeness = async (text, id = 1) =>
    (await parse(`Message-ID: <${id}@example.com>\n\n${text}`)).summary.likeness;

  test('names, numbers and links do not tell copies apart', async () => {
    const english = (name, n) =>
      `Dear ${name},\nwe could not deliver parcel ${n} to ${name} because a fee of $${n}.99 is unpaid. Pay at https://t${n}.example/x${n} before it is sent back.`;
    const chinese = (name, n) =>
      `快递中心\n您好，${name}：\n您的包裹${n}因欠费${n}元无法派送，请点击 https://t${n}.example/ 补缴费用，逾期将被退回。`;
    expect(await likeness(english('Ann', 1))).toBe(await likeness(english('Bartholomew', 2345), 2));
    expect(await likeness(chinese('王明', 1))).toBe(await likeness(chinese('欧阳小红', 2345), 2));
  });

  test('being short, or sharing a footer or a quotation, does not make messages alike', async () => {
    const shared =
      'this message and any files sent with it are meant only for the person named above '.repeat(3);
    const texts = ['', '', 'Thanks!', 'Thanks!', `I agree\n${shared}`, `No, never\n${shared}`].concat(
      ['the roof needs mending before winter', 'shall we meet for lunch on the pier'].flatMap((own) => [
        `${own}\n${shared}`,
        `> ${shared}\n${own}`,
        `this was sent through the contact form on your own web site\n${'-'.repeat(40)}\n${own}`,
        `https://example.com/\n-- \n${shared}`,
      ]),
    );
    expect(new Set(await Promise.all(texts.map(likeness))).size).toBe(texts.length);
  });
});

describe('short cuts agree with mailparser', () => {
  test('on addresses', async () => {
    const name = fc.constantFrom(
      '',
      'Ann ',
      'Ann B. Lee ',
      '"Ann Lee" ',
      "O'Neil ",
      '"Lee, Ann" ',
      'Ann  Lee ',
      'Ann',
    );
    const address = fc.stringMatching(/^[a-zA-Z0-9_+-]{1,6}(\.[a-z]{1,3})?@[a-zA-Z]{1,6}\.example$/);
    const mailbox = fc.oneof(
      address,
      fc.tuple(name, address).map(([n, a]) => `${n}<${a}>`),
    );
    await fc.assert(
      fc.property(fc.array(mailbox, { maxLength: 3 }), (list) => {
        const expected = parseAddressHeader(list.join(', ')).value;
        expect(mailboxesIn(list.join(', '))).toEqual(
          expected.map((one) => ({ ...one, address: one.address.toLowerCase() })),
        );
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  test('on labelled text that is not UTF-8', async () => {
    const charset = fc.constantFrom('utf-8', 'iso-8859-1', 'gb18030', 'big5', 'koi8-r');
    await fc.assert(
      fc.asyncProperty(charset, fc.uint8Array({ min: 32 }), async (name, body) => {
        const message = `Content-Type: text/plain; charset=${name}\n\n${Buffer.from(body).toString('latin1')} \xf8\xa1.`;
        expect((await readMime(message)).texts[0].text).toBe((await simpleParser(bytes(message))).text);
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

test('damaged mail always gives a bounded result', async () => {
  const debris = fc.oneof(
    fc.string({ unit: 'binary-ascii' }),
    fc.constantFrom(
      '\n',
      '\n\n',
      '\n--b\n',
      '=?gbk?B?',
      '<',
      '"',
      '(',
      '\xff\xfe',
      '&#xd800;',
      '\nContent-Type: message/rfc822\n',
    ),
  );
  const edit = fc.tuple(fc.nat(), fc.nat(12), debris, fc.constantFrom(1, 1, 1, 3000));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...fixtures),
      fc.array(edit, { maxLength: 5 }),
      async ({ text }, edits) => {
        for (const [place, length, insert, times] of edits) {
          const at = place % (text.length + 1);
          text = text.slice(0, at) + insert.repeat(times) + text.slice(at + length);
        }
        const { summary, digest } = await parseMail(bytes(text));
        expect(digest.text.length).toBeLessThanOrEqual(8000);
        expect(JSON.stringify(digest).length).toBeLessThan(60_000);
        expect(summary.subject + summary.fromName + summary.fromAddress + summary.snippet).not.toMatch(
          /\p{Cc}/u,
        );
        expect((await renderMail(bytes(text)))?.html ?? '').not.toMatch(/<(script|style)/i);
      },
    ),
    { seed: 4, numRuns: 400 },
  );
});
