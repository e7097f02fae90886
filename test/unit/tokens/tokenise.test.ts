import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cluesFrom, reasonsFrom } from '../../../main/mail/tokens/reasons.ts';
import { mainScript } from '../../../main/mail/tokens/script.ts';
import { tokenise, trace } from '../../../main/mail/tokens/tokenise.ts';
import { words } from '../../../main/mail/tokens/words.ts';
import { FEATURE_SLOTS, SECTION, SECTION_COUNT, sectionOf } from '../../../shared/features.ts';
import { digestOf } from '../../support/learning-mail.ts';

const featuresOf = (fields, authentication = 'none') => tokenise(digestOf(fields), authentication);

test.each([
  ['case and spacing', 'Cheap  PILLS\r\n here', 'cheap pills here'],
  ['invisible characters', 'ch\u200beap pi\u00adlls', 'cheap pills'],
  ['full-width and mathematical letters', 'ｃｈｅａｐ 𝐩𝐢𝐥𝐥𝐬', 'cheap pills'],
  ['written dates', 'sent Monday, 3 December 2001 at 9:15', 'sent Fri, 28 Aug 1999 at 11:40'],
  ['numeric dates', 'on 12/31/01 or 20011231', 'on 7/4/2005 or 20050704'],
  ['Chinese dates', '2005年8月15日', '2019年12月1日'],
])('%s make no difference', (_, one, other) => {
  expect(featuresOf({ text: one })).toEqual(featuresOf({ text: other }));
});

test('the time in an identifier or link makes no difference', () => {
  const sent = (stamp, year) => ({
    headers: [
      ['message-id', `<${stamp}.AB12@mail.example>`],
      ['received', `from a.example by b.example with ESMTP id g${stamp}x`],
    ],
    links: [`https://news.example/${year}/story`],
  });
  expect(featuresOf(sent('200208311157', 2002))).toEqual(featuresOf(sent('202501020304', 2025)));
});

test('a telephone number, authentication and the role of a word all do', () => {
  expect(featuresOf({ text: 'call 13824367335' })).not.toEqual(featuresOf({ text: 'call 13911112222' }));
  const sender = { fromAddress: 'a@bank.example' };
  expect(featuresOf(sender, 'pass')).not.toEqual(featuresOf(sender, 'fail'));
  const features = featuresOf({ subject: 'offer' });
  expect(sectionOf(features, SECTION.subject)).not.toEqual(sectionOf(features, SECTION.words));
});

test('hidden text is read only when nothing else shows', () => {
  expect(featuresOf({ text: 'buy now', hiddenText: 'meeting agenda' })).toEqual(
    featuresOf({ text: 'buy now' }),
  );
  expect(featuresOf({ hiddenText: 'buy now' })).toEqual(featuresOf({ text: 'buy now' }));
});

test.each([
  ['Lunch tomorrow? 谢谢', 'Latin'],
  ['明天开会，请准备报告 Sent from my phone', 'Han'],
  ['Привет, см. www.example.org', 'Cyrillic'],
  ['12:30 !!', ''],
])('the script of %s', (text, script) => {
  expect(mainScript(text)).toBe(script);
});

test('the fullest digest loses no feature', () => {
  const varied = (seed, length) =>
    String.fromCharCode(
      ...Array.from({ length }, (_, at) => 0x4e00 + ((seed * 331 + at * (seed + 7)) % 20_000)),
    );
  const many = (make) => Array.from({ length: 200 }, (_, seed) => make(varied(seed, 400), seed));
  const features = featuresOf({
    subject: varied(201, 4000),
    text: varied(202, 8000),
    headers: many((value, seed) => [`x-${seed}`, value]),
    links: many((value) => value),
    structure: many((value) => value),
    attachments: many((name) => ({ name, type: '' })),
  });
  expect(features.length).toBeGreaterThan(40_000);
  expect(features[SECTION_COUNT - 1]).toBe(features.length);
});

test('Chinese is cut into words', () => {
  expect(words('Hello，我们公司有发票')).toEqual(['hello', '我们', '公司', '有', '发票']);
});

test('any digest gives distinct slots in range, the same when traced, and reasons that can be shown', async () => {
  const awkward = fc.constantFrom(
    '\ud800',
    '\0',
    '\u200b',
    '发票',
    'may ',
    '2001',
    '😀',
    '𠀀',
    'İ',
    'ﬃ',
    ' ',
    '@',
  );
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: awkward, maxLength: 40 }),
    fc.tuple(awkward, awkward).map((parts) => parts.join('').repeat(5000)),
  );
  const name = fc.constantFrom('received', 'message-id', 'reply-to', 'to');
  const digests = fc.record({
    subject: text,
    fromName: text,
    fromAddress: text,
    text,
    hiddenText: text,
    headers: fc.array(fc.tuple(name, text)),
    links: fc.array(text),
    structure: fc.array(text),
    attachments: fc.array(fc.record({ name: text, type: text })),
  });
  await fc.assert(
    fc.property(digests, (digest) => {
      const { features, origins } = trace(digest, 'pass');
      const slots = features.subarray(SECTION_COUNT);
      expect(tokenise(digest, 'pass').join()).toBe(features.join());
      expect(features[SECTION_COUNT - 1]).toBe(features.length);
      expect(new Set(slots).size).toBe(slots.length);
      expect(slots.every((slot) => slot >= 0 && slot < FEATURE_SLOTS)).toBe(true);
      const parts = new Float64Array(features.length).fill(1, SECTION_COUNT);
      for (const reason of reasonsFrom(cluesFrom(digest, { features, origins }, parts, 1), 1, (run) => [
        run.length,
      ])) {
        expect(reason.text.isWellFormed() && Number.isFinite(reason.weight)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
