import { expect, test } from 'vitest';
import { readsLikeSignUp } from '../../../main/mail/sign-ups.ts';

test.each([
  ['Confirm your subscription', 'Click the link. If you did not request this, ignore it.'],
  ['Garden News: please confirm', ''],
  ['Welcome to the club!', 'Here is $10 off.'],
  ['欢迎注册', '请点击链接激活账号，我们期待您的到来。'],
  ['Bitte bestätigen Sie Ihre Anmeldung', ''],
])('%s is a sign-up', (subject, snippet) => expect(readsLikeSignUp(subject, snippet)).toBe(true));

test.each([
  ['Confirm your new payee', 'Please confirm the transfer of $4,000.'],
  ['Unusual activity', 'Please verify your account. We saw a sign-in from Lagos.'],
  ['Confirm your new email address', 'The address on your account is being changed.'],
  ['Welcome to QuickLoan', 'Your loan of $9,000 is approved.'],
  ['Welcome to Gale Outdoors', 'Your order 55123 has been dispatched.'],
  ['Ihre Bestellbestätigung', ''],
  ['请确认您的账户变更', '绑定手机号已更换。'],
  ['Verify your email address', 'Your verification code is 551203.'],
  ['完成注册', '您的验证码是 551203。'],
  ['Welcome to the street!', 'Hi Robin, I hope you can come for tea.'],
  ['Interview on Tuesday', 'Please confirm that ten suits you.'],
])('%s is not set aside with a flood', (subject, snippet) =>
  expect(readsLikeSignUp(subject, snippet)).toBe(false),
);
