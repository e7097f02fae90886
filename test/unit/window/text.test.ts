import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { autostartEntry } from '../../../main/shell/desktop-entry.ts';
import { wordPattern } from '../../../renderer/reader/word-pattern.ts';
import { en } from '../../../shared/text/en/index.ts';
import { setLanguage, t } from '../../../shared/text/index.ts';
import { zh } from '../../../shared/text/zh/index.ts';

test('each Chinese sentence has the same placeholders as the English one', () => {
  const placeholders = (text) => (text.match(/{{.*?}}/g) ?? []).sort();
  for (const [section, texts] of Object.entries(zh)) {
    for (const [key, text] of Object.entries(texts)) {
      expect(placeholders(text), `${section}.${key}`).toEqual(placeholders(en[section][key]));
    }
  }
});

test('the language follows the system unless one is chosen', () => {
  expect(['zh-CN', 'zh-TW', 'de', 'en-GB'].map((locale) => setLanguage('system', locale))).toEqual([
    'zh',
    'zh',
    'en',
    'en',
  ]);
  expect(setLanguage('en', 'zh-CN')).toBe('en');
  expect(t('list.selected', { count: 1 })).toBe('1 message selected');
  setLanguage('zh', 'en-US');
  expect(t('list.selected', { count: 1200 })).toBe('已选中 1,200 封邮件');
});

test.each(['{{subject}}', '$t(common.undo)', '$& <b>', '{{count, number}} $t('])(
  'a subject stays text inside a sentence: %s',
  (subject) => {
    setLanguage('en', 'en');
    expect(t('list.select', { subject })).toBe(`Select “${subject}”`);
  },
);

test('telling words are found whole in English and anywhere in Chinese', () => {
  const text = 'FREE freedom, carefree. Act\n now: 代开发票free优惠 $5.00';
  expect(text.match(wordPattern(['free', 'act now', '发票', '$5.00']))).toEqual([
    'FREE',
    'Act\n now',
    '发票',
    'free',
    '$5.00',
  ]);
  expect(wordPattern([' '])).toBeNull();
});

test('any word finds itself', async () => {
  const word = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim());
  const asciiWord = fc.string({ minLength: 1 }).filter((text) => text.trim());
  await fc.assert(
    fc.property(fc.oneof(word, asciiWord), (text) => wordPattern([text]).test(text)),
    { seed: 1 },
  );
});

test('a login item quotes awkward paths', () => {
  expect(autostartEntry(['/opt/my apps/$x 100%/mailsift', '--hidden'])).toContain(
    String.raw`Exec="/opt/my apps/\\$x 100%%/mailsift" "--hidden"`,
  );
});
