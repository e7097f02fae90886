import { expect, test } from 'vitest';
import { isSurelyWanted } from '../../../main/engine/policy/away.ts';

const CODE = {
  verdict: 'unsure',
  basis: 'model',
  score: -0.46,
  authentication: 'pass',
  finding: 'alert',
  subject: 'Sign in',
  snippet: 'Your verification code is 482913.',
};

test.for([
  ['a new site’s code', {}, true],
  ['the same in Chinese', { snippet: '您的验证码是 826431，五分钟内有效。' }, true],
  ['one that is not authenticated', { authentication: 'none' }, false],
  ['one from an impostor', { basis: 'impostor' }, false],
  ['one that leans to spam', { score: 0.1 }, false],
  ['an unsure alert with no code', { snippet: 'Unusual activity. Verify your account now.' }, false],
])('in Junk, whether %s is surely wanted', ([, change, isWanted]) => {
  const mail = { ...CODE, ...change };
  expect(isSurelyWanted(mail, () => mail)).toBe(isWanted);
});
