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
