import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { todaysMail } from '../../../main/lab/today/today.ts';
import { findKind } from '../../../main/mail/kinds/kind.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { FINDINGS, kindOfFinding } from '../../../shared/kinds.ts';
import { digestOf } from '../../support/learning-mail.ts';
import * as shops from '../../support/shop-mail.ts';

const findingOf = async ({ source }) => findKind((await parseMail(Buffer.from(source), [])).digest);

test.each([
  ['RECEIPTS', null, 'transaction'],
  ['RECEIPTS', 'oneClick', 'transaction'],
  ['CHINESE_RECEIPTS', null, 'transaction'],
  ['CHINESE_RECEIPTS', 'oneClick', 'transaction'],
  ['ALERTS', null, 'alert'],
  ['ALERTS', 'oneClick', 'alert'],
  ['PROMOTIONS', 'oneClick', 'bulk'],
  ['CHINESE_PROMOTIONS', 'none', 'bulk'],
])('%s with the mailing headers %s are found to be %s', async (sort, leaving, finding) => {
  for (const entry of shops[sort])
    expect.soft(await findingOf(shops.shopLetter(entry, { leaving })), entry[1]).toBe(finding);
});

test.each([
  ['PROMOTIONS', 'Unsubscribe'],
  ['CHINESE_PROMOTIONS', '点此退订'],
])('%s with no such headers are told by their footer', async (sort, footer) => {
  for (const entry of shops[sort])
    expect.soft(await findingOf(shops.shopLetter(entry, { footer })), entry[1]).toBe('bulk');
});

const OFFERS_BELOW =
  'Shop the sale. Free shipping on new arrivals. View in browser. 新品上新，限时优惠。Unsubscribe';

test.each([
  ['alert', 'Your code', '482913. This code expires in 10 minutes.'],
  ['alert', 'Sign in to Alder Books', 'Press the button. The link is valid for fifteen minutes.'],
  ['alert', 'Reset your password', 'Follow this link.'],
  ['alert', 'Your email address was changed', 'Not you? Contact us.'],
  ['alert', 'Did you make this purchase?', 'We blocked a charge of $912.'],
  ['alert', 'Important: product safety recall', 'Stop using the kettle.'],
  ['alert', '登录青禾书店', '请点击下面的链接，15分钟内有效。'],
  ['alert', '您的手机号已更换', '如有疑问请联系客服。'],
  ['transaction', 'Thanks for your order', 'Total $40.'],
  ['transaction', '取件通知', '请凭 8-2-1104 到驿站领取。'],
  ['bulk', 'Thanks for your order: 20% off the next', ''],
  ['bulk', 'Dinner in 20 minutes', 'Six quick recipes.'],
])('%s, with mailing headers and offers below: %s', async (finding, subject, text) => {
  const mail = shops.shopLetter(['Alder Books', subject, text], { leaving: 'page', footer: OFFERS_BELOW });
  expect(await findingOf(mail)).toBe(finding);
});

const LIST = [
  ['list-post', '<mailto:talk@lists.example>'],
  ['list-unsubscribe', '<mailto:leave@lists.example>'],
];

test.each([
  ['personal', { subject: 'Fwd: 40% off boots', text: 'Shop now. Free shipping. Unsubscribe' }],
  ['personal', { subject: 'Your flight is on Friday', text: 'Your flight is at nine, so I will drive you.' }],
  ['personal', { subject: '发票', text: '你的发票我放在桌上了，报销别忘了。' }],
  [
    'personal',
    { subject: 'Re: Order 5512', fromAddress: 'support@shop.example', text: 'Your order was found.' },
  ],
  ['personal', { subject: 'Away', headers: [['auto-submitted', 'auto-replied']], text: 'Back on Monday.' }],
  ['personal', {}],
  [
    'transaction',
    { subject: 'Ordine 405-5236882', fromAddress: 'orders@shop.example', text: 'Vedi i miei ordini.' },
  ],
  ['list', { subject: 'A sale of old disks', headers: LIST, text: 'Free shipping to members.' }],
  [
    'list',
    { subject: 'Re: Your order has shipped', headers: LIST, text: 'Tracking number 1, order total 2.' },
  ],
  ['bulk', { subject: 'On gardens', headers: [['list-post', '<https://pen.example/p/1>'], LIST[1]] }],
  ['bulk', { subject: '年终盛典（AD）', text: '欢迎光临。' }],
  ['alert', { subject: 'Planned maintenance', headers: LIST, text: 'Circuit ID 7. Start time: 01:00.' }],
])('%s: %j', (finding, fields) => {
  expect(findKind(digestOf({ fromAddress: 'sam@field.example', ...fields }))).toBe(finding);
});

test("today's mail gets its kinds", async () => {
  const good = todaysMail({ seed: 1, heldOut: true }).filter(({ label }) => label === 'good');
  for (const [kind, mail] of Map.groupBy(good, ({ kind }) => kind)) {
    const found = (await Promise.all(mail.map(findingOf))).map(kindOfFinding);
    const share = found.filter((one) => one === kind).length / found.length;
    expect.soft(share, kind).toBeGreaterThan(kind === 'transaction' ? 0.9 : 0.99);
  }
});

test('any text has a kind', async () => {
  const text = fc.string({ unit: 'binary', maxLength: 300 });
  await fc.assert(
    fc.property(fc.record({ subject: text, fromAddress: text, text }), (fields) =>
      FINDINGS.includes(findKind(digestOf(fields))),
    ),
    { seed: 1 },
  );
});
