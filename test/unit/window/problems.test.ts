import { expect, test } from 'vitest';
import { imapProblem } from '../../../main/imap/imap-problem.ts';
import { whyFileFailed } from '../../../shared/file-failure.ts';
import { Problem, reportOf } from '../../../shared/problem.ts';
import { problems } from '../../../shared/text/en/problems/index.ts';
import { setLanguage } from '../../../shared/text/index.ts';
import { problemText } from '../../../shared/text/problem-text.ts';

const LIBRARY_ENGLISH = 'The library said something in English';
/** Names of products, formats, files and options, which Chinese writes as they are. */
const NAMES =
  /\b(Mailsift|OAuth|Maildir|mbox|Gmail|Outlook|Thunderbird|[A-Z][A-Z\d-]+)\b|\S*\.[a-z]+|--[a-z-]+/g;
const TWO_ENGLISH_WORDS = /[a-z]+[\s,.:]+[a-z]+/i;

/** What the window shows for a failure that was thrown in the engine. */
function shown(error: unknown, language: 'en' | 'zh') {
  setLanguage(language, 'en');
  return problemText(reportOf(Problem.from(structuredClone(reportOf(error)))));
}

test.each(Object.entries(problems))('%s reaches the Chinese window in Chinese', (key, english) => {
  const names = [...english.matchAll(/{{(\w+)}}/g)].map(([, name]) => name);
  const values = Object.fromEntries(
    names.map((name, index) => [name, name === 'detail' ? LIBRARY_ENGLISH : `‹${index}›`]),
  );
  const problem = new Problem(key, values);
  const chinese = shown(problem, 'zh');

  expect(chinese).toMatch(/\p{Script=Han}/u);
  expect(chinese.replace(NAMES, '·')).not.toMatch(TWO_ENGLISH_WORDS);
  expect(chinese).not.toMatch(/undefined|{{/);
  for (const value of Object.values(values)) expect(chinese.includes(value)).toBe(value !== LIBRARY_ENGLISH);
  expect(shown(problem, 'en')).toBe(problem.message);
});

test('an unforeseen error keeps its English out of the Chinese window', () => {
  expect(shown(new TypeError(LIBRARY_ENGLISH), 'zh')).toBe('出了点问题，请重试。');
  expect(shown(new TypeError(LIBRARY_ENGLISH), 'en')).toBe(LIBRARY_ENGLISH);
});

test('the reason inside a sentence is translated with it', () => {
  const problem = new Problem('bad-file/unreadable', { path: '/a', why: whyFileFailed({ code: 'ENOENT' }) });
  expect(problem).toMatchObject({
    code: 'bad-file',
    message: 'Cannot read /a. There is no such file or folder.',
  });
  expect(shown(problem, 'zh')).toBe('无法读取 /a。该文件或文件夹不存在。');
});

test.each(['{{host}}', '$& $t(common.undo)', '<b>No</b>'])(
  'a server’s words stay quoted text: %s',
  (said) => {
    const refusal = imapProblem({ responseStatus: 'NO', responseText: said }, 'imap.example.org');
    expect(shown(refusal, 'zh')).toContain(`“${said}”`);
  },
);
