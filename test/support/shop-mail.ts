import { hash } from 'node:crypto';
import { seededRandom } from '../../main/classifier/random.ts';
import { OWN_SERVER } from './letters.ts';

// Model-written mail from made-up firms. Each entry is a sender's name, a subject and a text; # is a number.

export const RECEIPTS = [
  [
    'Alder Books',
    'Your order #',
    'Thank you for your order. One paperback, standard post. Total paid: £#.99 by card.',
  ],
  [
    'Brisk Cabs',
    'Your Tuesday evening trip',
    'Thanks for riding. Trip fare $#.40, booking fee $2. Charged to Visa ending 4417.',
  ],
  [
    'Cloudloft',
    'Invoice # is available',
    'Your invoice for this month is attached. Amount due: $#. It will be charged automatically.',
  ],
  [
    'Dunmore Grocer',
    'Receipt for your shopping',
    'Milk, bread and apples. Subtotal £#.20, delivery £3. Payment method: debit card.',
  ],
  [
    'Ember Music',
    'Payment received',
    'We have received your payment of €#.99 for Premium. Keep this as your receipt.',
  ],
  [
    'Fable Games',
    'Thanks for your purchase!',
    'The game is now in your library. Order number #. Total $19.99 including tax.',
  ],
  [
    'Gale Outdoors',
    'Order confirmation #',
    'We are packing your jacket. Order total £#. Shipping address: 4 Elm Street.',
  ],
  [
    'Hearth Pizza',
    'We got your order',
    'Order #: one large margherita, garlic bread. Total paid $21.50. Enjoy your meal.',
  ],
  [
    'Inkwell Prints',
    'Your receipt from Inkwell Prints',
    'Receipt number #. Amount paid $42.00. Two framed prints. Questions? Visit support.',
  ],
  [
    'Juniper Pharmacy',
    'Purchase confirmation',
    'Thank you for your purchase. Items: plasters, vitamins. Grand total £#.10, VAT included.',
  ],
  [
    'Kite Mobile',
    'Your bill is ready',
    'Your bill for last month is £#.00 and will be paid by direct debit. See the invoice online.',
  ],
  [
    'Lumen Cinema',
    'Receipt: 2 tickets',
    'Thank you for your payment. Two seats in row F. Total paid £#.00. Transaction ID 8841.',
  ],
];

export const CHINESE_RECEIPTS = [
  ['青禾书店', '订单 # 支付成功', '感谢您的购买。图书两本，实付金额 #.00 元，请保留本收据。'],
  ['快行出行', '您的行程单', '本次行程 # 公里，已支付 32.50 元。可在应用内申请电子发票。'],
  ['云栈', '本月账单已出', '您的账单金额为 # 元，已扣款。详情请登录控制台查看。'],
  ['小满生鲜', '购物小票', '订单号 #，青菜、鸡蛋、牛奶，实付款 56.80 元，感谢惠顾。'],
  ['听涛音乐', '续费成功', '会员已续费一个月，支付金额 15 元，交易号 #。'],
  ['山川户外', '订单确认', '您的订单 # 已支付，冲锋衣一件，合计 499 元，收货地址：梧桐路 4 号。'],
];

export const PROMOTIONS = [
  [
    'Alder Books',
    'Three for two on all fiction',
    'Curl up with something new. # titles are in the offer until Sunday. Shop now.',
  ],
  [
    'Gale Outdoors',
    '#% off waterproofs',
    'Rain is on the way, and our best sellers are going fast. Free delivery on your order this weekend.',
  ],
  [
    'Hearth Pizza',
    'Hungry? Tonight is on us',
    'Buy one large pizza and get a second free. Use code TWO# at the checkout.',
  ],
  [
    'Lumen Cinema',
    'What is on this week',
    'A heist, a western and # family films. Members see previews first.',
  ],
  [
    'Moss and Fern',
    'New arrivals for spring',
    'Linen shirts, light knits and # colours to choose from. Explore the collection.',
  ],
  [
    'Northwind Air',
    'Reminder: the seat sale ends tonight',
    'Fly to Lisbon from £#. Book now, travel until June.',
  ],
  [
    'Oak Kitchen',
    'The pan that cooks love',
    'Rated five stars by # home cooks. Back in stock in three sizes.',
  ],
  ['Pace Running', 'We miss you', 'It has been a while. Here is £# to spend on your next pair of shoes.'],
];

export const CHINESE_PROMOTIONS = [
  ['青禾书店', '好书五折起', '会员日专享，# 种图书参加活动，满 99 元包邮。'],
  ['山川户外', '秋冬新品上市', '轻量羽绒服 # 元起，立即选购。'],
  ['小满生鲜', '本周吃什么', '当季水果产地直发，下单立减 # 元。'],
];

export const ALERTS = [
  ['Alder Books', '48# is your sign-in code', 'Enter it within ten minutes.'],
  ['Cloudloft', 'Welcome aboard', 'To finish, enter your verification code: 7391#.'],
  [
    'Harbour Bank',
    'New sign-in to your account',
    'A new device signed in from Leeds at 9:#. If this was not you, call us.',
  ],
  [
    'Ember Music',
    'Reset your password',
    'Follow the link within # minutes. If you did not request this, ignore it.',
  ],
  ['Northwind Air', 'Your flight NW# is delayed', 'It now leaves at 18:40 from gate 12.'],
  ['云栈', '登录验证', '您的验证码是 8264#，五分钟内有效。'],
  ['东湖银行', '账户变动提醒', '您尾号 4417 的账户支出 # 元。如非本人操作，请致电我行。'],
];

/** A shop writes all its mail from one address. */
export const addressOf = (name) =>
  `hello@${name.toLowerCase().replace(/[^a-z]/g, '') || hash('md5', name).slice(0, 8)}.example`;

/** The headers of a mailing, for each way of leaving it. */
export const LEAVING = {
  oneClick: (domain) => [
    `List-Unsubscribe: <https://${domain}/leave>`,
    'List-Unsubscribe-Post: List-Unsubscribe=One-Click',
  ],
  page: (domain) => [`List-Unsubscribe: <https://${domain}/leave>`],
  message: (domain) => [
    `List-Unsubscribe: <mailto:leave@${domain}?subject=remove%20me&bcc=spy@other.example>`,
  ],
  none: () => ['Precedence: bulk'],
};

let written = 0;

/** One message, signed by its shop. With `leaving` it is a mailing. */
export function shopLetter([name, heading, text], { leaving = null, result = 'pass', footer = '' } = {}) {
  const random = seededRandom(++written);
  const filled = (words) => words.replaceAll('#', () => String(10 + Math.floor(random() * 80)));
  const from = addressOf(name);
  const domain = from.split('@')[1];
  const subject = `${filled(heading)} (${written})`;
  const source = [
    `Authentication-Results: ${OWN_SERVER}; dkim=${result} header.d=${domain} header.s=m; dmarc=${result} header.from=${domain}`,
    `DKIM-Signature: v=1; d=${domain}; s=m; h=from:list-unsubscribe:list-unsubscribe-post; b=c2ln`,
    `From: "${name}" <${from}>`,
    'To: robin@example.com',
    `Subject: ${subject}`,
    `Message-ID: <${written}@${domain}>`,
    ...(leaving ? LEAVING[leaving](domain) : []),
    'Content-Type: text/html; charset=utf-8',
    '',
    `<h1>${name}</h1><p>${filled(text)}</p>${footer}`,
    '',
  ].join('\r\n');
  return { source, subject, from };
}

/** Goes round the entries. */
export const shopLetters = (entries, count, options = {}) =>
  Array.from({ length: count }, (_, at) => shopLetter(entries[at % entries.length], options));
