import { describe, expect, test } from 'vitest';
import { circleOf } from '../../../main/mail/impostors/circle.ts';
import { warningsOf } from '../../../main/mail/impostors/warnings.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { publicMail } from '../../support/public-mail.ts';

const known = (address, names, fields = {}) => ({
  address,
  names,
  lists: [],
  since: 1,
  kept: 5,
  keptFailing: 0,
  tie: null,
  ...fields,
});
const KNOWN = [
  known('me@home.example', ['Robin Vale'], { tie: 'own' }),
  known('ann@harbour.example', ['Ann Miller'], { lists: ['talk'] }),
  known('tom.k@gmail.com', ['Tom']),
  known('wei@qq.com', ['张伟']),
  known('service@tidepool.com', ['Tidepool']),
  known('notice@qinghe.example', ['清河银行']),
  known('support@apple.example', ['Customer Support']),
  known('notifications@forge.example', ['Ann Miller', 'Joe Park', 'Li Na']),
  known('forwarded@alumni.example', [], { keptFailing: 4 }),
];

function warnings(fromName, fromAddress, fields = {}, others = []) {
  const mail = { fromName, fromAddress, authentication: 'pass', list: '', disguisedLinks: [], ...fields };
  return warningsOf(circleOf([...KNOWN, ...others]), mail);
}

describe('a known name', () => {
  test.each([
    ['Ann Miller', 'ann@harbour.example'],
    ['MILLER, Ann B.', 'ann@harbour.example'],
    ['Dr. Ann Miller (CEO)', 'ann@harbour.example'],
    ['Аnn Mi\u200bller', 'ann@harbour.example'],
    ['𝐀𝐧𝐧 MiIIer', 'ann@harbour.example'],
    ['Ann Miller - Harbour', 'ann@harbour.example'],
    ['Ann Miller | Harbour Ltd', 'ann@harbour.example'],
    ['Ann Miller from Harbour', 'ann@harbour.example'],
    ['Ann Miller PhD', 'ann@harbour.example'],
    ['CEO (Ann Miller)', 'ann@harbour.example'],
    ['张伟总', 'wei@qq.com'],
    ['清河银行信用卡', 'notice@qinghe.example'],
    ['【清河银行】安全中心', 'notice@qinghe.example'],
    ['Robin Vale', 'me@home.example'],
    ['tom.k@gmail.com', 'tom.k@gmail.com'],
    ['张 伟', 'wei@qq.com'],
    ['总经理张伟', 'wei@qq.com'],
    ['张伟（财务部）', 'wei@qq.com'],
    ['Tidepool Security Team', 'service@tidepool.com'],
    ['Tide Pool', 'service@tidepool.com'],
    ['清河银行客服中心', 'notice@qinghe.example'],
  ])('%s is borrowed from %s', (name, usual) => {
    for (const address of ['x@gmail.com', 'no-reply@other.example']) {
      expect(warnings(name, address)).toEqual([{ kind: 'borrowed-name', name, usual }]);
    }
  });

  test.each([
    ['Ann Miller', 'ann@harbour.example'],
    ['Ann Miller', 'a.miller@mail.harbour.example'],
    ['Ann Miller', 'notifications@forge.example'],
    ['Ann Miller', 'no-reply@tidepool.com'],
    ['Ann Miller via Boards', 'x@boards.example'],
    ['Ann Miller (Boards)', 'x@boards.example'],
    ['Joe Park', 'joe@park.example'],
    ['Tom', 'x@gmail.com'],
    ['Customer Support', 'x@other.example'],
    ['Tidepool', 'news@tidepool.de'],
    ['张伟明', 'x@qq.com'],
    ['Tidepool, Kim', 'x@gmail.com'],
    ['', ''],
  ])('%s is honest on %s', (name, address) => expect(warnings(name, address)).toEqual([]));

  test.each(['Ann Miller via Docs', 'Ann Miller (Gmail)'])('%s is no service on a free mailbox', (name) =>
    expect(warnings(name, 'x@gmail.com')).toMatchObject([{ kind: 'borrowed-name' }]),
  );

  test.each(['Human Resources', 'Order Confirmation', '订单通知', '教务处'])('%s belongs to nobody', (name) =>
    expect(warnings(name, 'a@other.example', {}, [known('a@first.example', [name])])).toEqual([]),
  );

  test('may post from a second address to a known list, but a made-up list is no excuse', () => {
    expect(warnings('Ann Miller', 'x@gmail.com', { list: 'talk' })).toEqual([]);
    expect(warnings('Ann Miller', 'x@gmail.com', { list: 'other' })).toHaveLength(1);
  });

  test('stays borrowed after an answer, until the person vouches for it or has kept three messages', () => {
    const second = (fields) => [known('x@gmail.com', ['Ann Miller'], { since: 2, kept: 2, ...fields })];
    const count = (fields) => warnings('Ann Miller', 'x@gmail.com', {}, second(fields)).length;
    expect([{}, { tie: 'answered' }, { tie: 'vouched' }, { kept: 3 }].map(count)).toEqual([1, 1, 0, 0]);
  });

  test('is not taken from its owner by a later impostor', () => {
    const both = [1, 2].map((since) => known(`eve${since}@gmail.com`, ['Eve Ross'], { since, kept: 2 }));
    expect(warnings('Eve Ross', 'eve1@gmail.com', {}, both)).toEqual([]);
    expect(warnings('Eve Ross', 'eve2@gmail.com', {}, both)).toHaveLength(1);
  });
});

test.each([
  ['harb0ur.example', '', 'harbour.example'],
  ['harbuor.example', '', 'harbour.example'],
  ['harbour-secure.example', '', 'harbour.example'],
  ['harbourbilling.example', '', 'harbour.example'],
  ['harbour.example.login.test', '', 'harbour.example'],
  ['tidepool-com.example', '', 'tidepool.com'],
  ['www-tidepool-com.example', '', 'tidepool.com'],
  ['tidepool.com-mail.example', '', 'tidepool.com'],
  ['tidepool-com.mail.example', '', 'tidepool.com'],
  ['tidepoolcom.example', '', 'tidepool.com'],
  ['wwwtidepool.com', '', 'tidepool.com'],
  ['xn--pple-43d.example', '', 'apple.example'],
  ['grnail.com', '', 'gmail.com'],
  ['tidepool.co', '', 'tidepool.com'],
  ['other.example', 'help@harbour.example', 'harbour.example'],
])('%s %s imitates %s', (domain, name, imitates) => {
  expect(warnings(name, `a@${domain}`)).toEqual([{ kind: 'look-alike-domain', domain, imitates }]);
});

test.each(['news.harbour.example', 'harbour.test', 'ymail.com', 'arbour.example', 'harbour-cafe.example'])(
  '%s imitates nobody',
  (domain) => expect(warnings('Harbour', `a@${domain}`)).toEqual([]),
);

test.each([
  ['me@home.example', true],
  ['tom.k@gmail.com', true],
  ['billing@tidepool.com', true],
  ['stranger@gmail.com', false],
  ['forwarded@alumni.example', false],
])('failed authentication of %s is a warning: %s', (address, isWarned) => {
  expect(warnings('', address, { authentication: 'fail' })).toEqual(
    isWarned ? [{ kind: 'failed-authentication', address }] : [],
  );
});

test('a domain that only ends as a known one does imitates nobody', () =>
  expect(warnings('', 'a@east-tidepool.com.cn')).toEqual([]));

test('a large firm’s other domain is its own, unless it fails authentication', () => {
  const firm = [known('billing@microsoft.com', ['Microsoft']), known('a@facebook.com', ['Facebook'])];
  const kinds = (name, address, fields = {}) => warnings(name, address, fields, firm).map(({ kind }) => kind);
  expect(kinds('Microsoft', 'team@email.microsoftonline.com')).toEqual([]);
  expect(kinds('Facebook', 'security@facebookmail.com')).toEqual([]);
  expect(kinds('Microsoft', 'security@facebookmail.com')).toEqual(['borrowed-name']);
  const both = ['borrowed-name', 'look-alike-domain'];
  expect(kinds('Microsoft', 'team@microsoftonline.com', { authentication: 'fail' })).toEqual(both);
  expect(kinds('Microsoft', 'team@microsoftonline.example')).toEqual(both);
});

test('a numbered domain does not imitate another of its series', () => {
  expect(warnings('', 'a@shop10.example', {}, [known('a@shop18.example', [])])).toEqual([]);
  expect(warnings('', 'a@shop10.example', {}, [known('a@shop1.example', [])])).toEqual([]);
  expect(warnings('', 'a@harbour1.example')).toHaveLength(1);
});

describe('a link', () => {
  async function linkWarnings(text, href, from = 'x@other.example') {
    const { summary } = await parseMail(
      Buffer.from(`Content-Type: text/html; charset=utf-8\n\n<a href="${href}">${text}</a>`),
    );
    return warnings('', from, { disguisedLinks: summary.disguisedLinks });
  }

  test.each([
    ['https://www.bank.com/login', 'https://lure.example/a81f0c22d9', 'www.bank.com'],
    [' <b>www.</b>bank.com ', 'https://bank.com.lure.example/', 'www.bank.com'],
    ['Sign in at www.bank.com.', 'https://lure.example/', 'www.bank.com'],
    ['请登录www.bank.com', 'https://lure.example/', 'www.bank.com'],
    ['官网：bank.com。', 'https://lure.example/', 'bank.com'],
    ['www.tidepool.com', 'https://bit.ly/3xYz', 'www.tidepool.com'],
    ['bank.com', 'https://bank.com@lure.example/', 'bank.com'],
    ['bank<i hidden>x</i>.com/pay', 'http://192.0.2.7/bank.com', 'bank.com'],
  ])('%s is disguised by %s, unless its sender is known', async (text, href, shown) => {
    const target = new URL(href).hostname;
    expect(await linkWarnings(text, href)).toEqual([{ kind: 'disguised-link', shown, target }]);
    expect(await linkWarnings(text, href, 'tom.k@gmail.com')).toEqual([]);
  });

  test.each([
    ['www.bank.com', 'https://secure.bank.com/'],
    ['请访问bank.com', 'https://bank.com/'],
    ['Visit the bank', 'https://lure.example/'],
    ['setup.py', 'https://forge.test/setup.py'],
    ['www.bank.com', 'https://shop.us1.list-manage.com/track'],
    ['www.bank.com', 'https://click.mailer.example/c/a81f0c22d9'],
    ['www.bank.com', 'https://mailer.example/?to=https%3A%2F%2Fwww.bank.com'],
    ['www.bakery.com', 'https://bit.ly/3xYz'],
    ['www.bakery.cn', 'http://t.cn/A6x'],
    ['www.youtube.com/watch', 'https://youtu.be/a1'],
    ['www.other.example', 'https://mailer.example/1'],
  ])('%s may lead to %s', async (text, href) => expect(await linkWarnings(text, href)).toEqual([]));
});

test('hardly any real good mail is warned of', async () => {
  const senders = new Map();
  const mail = [];
  for (const { source } of publicMail(3000).filter(({ spam }) => !spam)) {
    const { summary } = await parseMail(source, []);
    const { fromAddress: address, fromName, list } = summary;
    const sender = senders.get(address) ?? known(address, [], { since: mail.length, kept: 0 });
    senders.set(address, sender);
    sender.kept++;
    sender.names.push(fromName);
    if (list) sender.lists.push(list);
    mail.push({ ...summary, authentication: 'none' });
  }
  const circle = circleOf([...senders.values()]);
  expect(mail.filter((one) => warningsOf(circle, one).length > 0).length).toBeLessThan(0.002 * mail.length);
});
