import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { authenticationOf, ownServersOf } from '../../../main/mail/authentication.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';

const RESULTS = 'Authentication-Results:';
const OWN = `${RESULTS} mx.example.net;`;
const claimsOf = async (...headers) =>
  (await parseMail(Buffer.from(`${headers.join('\n')}\nFrom: notices@mail.bank.example\n\nHello`))).summary
    .claims;
const claim = (server, result = 'pass') => [{ server, result, signsUnsubscribe: true }];

test.each([
  ['pass', [`${OWN} dmarc=pass (p=REJECT) header.from=bank.example`]],
  ['pass', [`${OWN}\n dkim=pass header.i=@bank.example; spf=fail smtp.mailfrom=a@bank.example`]],
  ['pass', [`${OWN} spf=pass smtp.mailfrom="a=b@bounce.bank.example"`]],
  ['pass', [`${OWN} x-ptr=pass`, `${RESULTS} mx2.example.net; dkim=pass header.d=bank.example`]],
  ['fail', [`${OWN} spf=pass smtp.mailfrom=other.example; dmarc=fail header.from=bank.example`]],
  ['fail', [`${OWN} spf=fail smtp.mailfrom=bank.example`]],
  ['none', [`${OWN} dkim=pass header.d=other.example; spf=softfail smtp.mailfrom=bank.example`]],
  ['none', [`${OWN} dmarc=pass header.from=other.example`]],
  ['none', [`${OWN} spf=none (a (b); dmarc=pass ) smtp.mailfrom="x; dmarc=pass y"@other.example`]],
  ['none', [`${OWN} arc=pass (i=1 dmarc=pass fromdomain=bank.example)`]],
  ['pass', [`${OWN} spf=pass(192.0.2.1) smtp.mailfrom=<a@bank.example>; dkim=none`]],
  ['fail', [`${OWN} spf=fail smtp.mailfrom=<a@bank.example>`]],
  ['none', [`${OWN} arc=pass (i=1); spf=fail smtp.mailfrom=bank.example; dmarc=fail`]],
  ['none', [`ARC-${RESULTS} i=2; mx.example.net; dmarc=fail`, `${OWN} arc=pass; dmarc=fail`]],
  ['fail', [`${OWN} arc=pass; dmarc=fail`, `ARC-${RESULTS} i=1; list.example; dmarc=fail`]],
  ['fail', [`${OWN} arc=fail; dmarc=fail`]],
  ['fail', [`${OWN} dmarc=fail`, 'Received: from x', `${OWN} arc=pass`]],
  ['none', [`${OWN} none`, 'Received: from x', `${OWN} dmarc=pass`]],
  ['none', [`${OWN} dmarc=none`, `${OWN} dmarc=pass`]],
  ['none', [`${OWN} none`, `${RESULTS} other.example; dmarc=pass`]],
])('%s: %j', async (result, headers) => {
  expect(await claimsOf(...headers)).toEqual([{ server: 'mx.example.net', result, signsUnsubscribe: false }]);
});

test('Microsoft names no server', async () => {
  const claims = await claimsOf(
    `${RESULTS} spf=pass (sender IP is 192.0.2.1)\n smtp.mailfrom=x.example;dmarc=pass action=none`,
  );
  expect(authenticationOf(claims, ownServersOf(Array(5).fill(claims))).result).toBe('pass');
});

test('NetEase writes last, folds inside words, and changes its name from message to message', async () => {
  const received = (name) =>
    `Received: from a.example (unknown [192.0.2.1])\n\tby ${name} (Coremail) with SMTP`;
  const results = (name, spf) => `${RESULTS} ${name}; spf=${spf} smtp.mail=notices@mail.ba\n\tnk.example;`;
  const names = ['gzmx2', 'mx7', 'mx40', 'zwqz-mx-mta-g2-2', 'gzga-mx-mtada-g0-8'];
  const own = ownServersOf(
    await Promise.all(names.map((name) => claimsOf(received(name), results(name, 'pass')))),
  );
  const resultOf = async (...headers) => authenticationOf(await claimsOf(...headers), own).result;
  expect(await resultOf(received('mx9'), results('mx9', 'pass'))).toBe('pass');
  expect(await resultOf(`${RESULTS} mx9; spf=pass smtp.mail=a@bank.example`)).toBe('pass');
  expect(await resultOf(received('mx9'), `${RESULTS} mx9; dmarc=pass`, results('mx9', 'fail'))).toBe('fail');
  expect(await resultOf(`${OWN} dmarc=pass`)).toBe('none');
});

test('what a sender can put in a comment or a quoted string never earns a pass', async () => {
  const piece = fc.constantFrom(
    ';',
    ' ',
    'dmarc=pass',
    'dkim=pass header.d=bank.example',
    '\\)',
    '\\"',
    '\\\\',
    '=',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const [{ result }] = await claimsOf(
        `${OWN} spf=pass (${pieces.join('')}) smtp.mailfrom="${pieces.join('')}"@x.example`,
      );
      expect(result).toBe('none');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an unsubscribe counts as signed only if the signature that passed covers it', async () => {
  const passed = `${OWN} dkim=pass header.d=bank.example header.s=one`;
  const list = 'List-Unsubscribe: <https://bank.example/u>';
  const signature = (selector, names) =>
    `DKIM-Signature: d=bank.example; s=${selector}; h=from:\n ${names}; b=AB`;
  const both = 'List-Unsubscribe : List-Unsubscribe-Post';
  const signs = async (...headers) => (await claimsOf(passed, list, ...headers))[0].signsUnsubscribe;
  expect(await signs(signature('one', both))).toBe(true);
  expect(await signs(signature('one', 'list-unsubscribe'))).toBe(false);
  expect(await signs(signature('two', both))).toBe(false);
  expect(await signs(signature('one', both), signature('one', 'to'))).toBe(false);
  expect(await signs(signature('one', both), list)).toBe(false);
});

test('only the account’s own server is believed, but for a failure while none is known', () => {
  expect(authenticationOf(claim('mx2.example.net'), ['mx1.example.net'])).toEqual({
    result: 'pass',
    signsUnsubscribe: true,
  });
  for (const [claims, own] of [
    [claim('other.example'), ['example.net']],
    [claim(''), ['example.net']],
    [claim('example.net'), []],
    [[], []],
  ]) {
    expect(authenticationOf(claims, own)).toEqual({ result: 'none', signsUnsubscribe: false });
  }
  expect(authenticationOf(claim('other.example', 'fail'), []).result).toBe('fail');
});

test('the own server is the one on top of nearly all mail', () => {
  const mail = (count, claims) => Array(count).fill(claims);
  expect(
    ownServersOf([...mail(5, claim('mx1.example.net')), ...mail(4, claim('mx2.example.net')), []]),
  ).toEqual(['example.net']);
  expect(ownServersOf([...mail(10, claim('forger.example')), ...mail(10, [])])).toEqual([]);
  expect(ownServersOf(mail(2, claim('forger.example')))).toEqual([]);
});
