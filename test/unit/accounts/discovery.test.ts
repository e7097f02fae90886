import { once } from 'node:events';
import { createServer } from 'node:http';
import * as fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { parseAddress } from '../../../main/accounts/address.ts';
import { parseAutoconfig } from '../../../main/accounts/autoconfig.ts';
import { discover } from '../../../main/accounts/discovery.ts';
import { PROVIDERS, providerOfHost } from '../../../main/accounts/providers.ts';

const OWN = 'https://autoconfig.example.org/mail/config-v1.1.xml';
const WELL_KNOWN = 'https://example.org/.well-known/autoconfig/mail/config-v1.1.xml';
const ISPDB = 'https://autoconfig.thunderbird.net/v1.1/';

let pages, records, asked;
beforeEach(() => void ([pages, records, asked] = [{}, {}, []]));

// One loopback server stands for every site: the address that was asked for travels as the path.
const web = createServer((request, response) => {
  const page = pages[decodeURIComponent(request.url.slice(1))];
  if (page?.location) response.writeHead(302, page).end();
  else response.writeHead(page ? 200 : 404).end(page);
});
await once(web.listen(0, '127.0.0.1'), 'listening');
afterAll(() => web.close().closeAllConnections());

const answer = async (name) => records[name] ?? Promise.reject(new Error('ENOTFOUND'));
const network = {
  fetch(url, options) {
    asked.push(String(url));
    return fetch(`http://127.0.0.1:${web.address().port}/${encodeURIComponent(url)}`, options);
  },
  resolver: { resolveMx: answer, resolveSrv: answer },
};
const find = (address = 'ann@example.org', clients = {}) => discover(address, clients, network);

const offer = ({
  type = 'imap',
  host = 'mail.example.org',
  port = 993,
  socket = 'SSL',
  user = '%EMAILADDRESS%',
} = {}) =>
  `<incomingServer type="${type}"><hostname> ${host} </hostname><port>${port}</port>
   <socketType>${socket}</socketType><username>${user}</username></incomingServer>`;
const config = (...offers) =>
  `<?xml version="1.0"?><clientConfig version="1.1"><emailProvider id="x">${offers.join('')}</emailProvider></clientConfig>`;

describe('built-in providers', () => {
  test.each([
    ['ann@gmail.com', 'imap.gmail.com', 'ann@gmail.com', 'app password'],
    [' Ann@GMail.com\n', 'imap.gmail.com', 'Ann@GMail.com', 'app password'],
    ['ann@icloud.com', 'imap.mail.me.com', 'ann', 'app password'],
    ['ann@yahoo.co.uk', 'imap.mail.yahoo.com', 'ann@yahoo.co.uk', 'app password'],
    ['ann@aol.com', 'imap.aol.com', 'ann@aol.com', 'app password'],
    ['ann@fastmail.com', 'imap.fastmail.com', 'ann@fastmail.com', 'app password'],
    ['12345＠qq。com', 'imap.qq.com', '12345@qq.com', '授权码'],
    ['ann@163.com', 'imap.163.com', 'ann@163.com', '授权码'],
    ['ann@126.com', 'imap.126.com', 'ann@126.com', '授权码'],
    ['ann@yeah.net', 'imap.yeah.net', 'ann@yeah.net', '授权码'],
    ['ann@gmx.de', 'imap.gmx.net', 'ann@gmx.de', 'Allow IMAP'],
    ['ann@gmx.com', 'imap.gmx.com', 'ann@gmx.com', 'Allow IMAP'],
    ['ann@web.de', 'imap.web.de', 'ann', 'Allow IMAP'],
  ])('%j needs no network', async (address, host, user, hint) => {
    const found = await find(address);
    expect(found).toMatchObject({
      server: { host, port: 993, security: 'tls', user },
      source: 'built-in',
      login: 'password',
    });
    expect(found.hint.en).toContain(hint);
    expect(asked).toEqual([]);
  });

  test('each has a hint in Chinese, and no domain is claimed twice', () => {
    for (const { hint } of PROVIDERS) expect(hint.zh).toMatch(/\p{Script=Han}/u);
    const domains = PROVIDERS.flatMap((provider) => provider.domains);
    expect(new Set(domains).size).toBe(domains.length);
  });

  test('Proton goes through Bridge, but another server on loopback is not Proton', async () => {
    expect((await find('ann@proton.me')).server).toMatchObject({
      host: '127.0.0.1',
      port: 1143,
      security: 'starttls',
    });
    expect(providerOfHost('127.0.0.1')).toBeUndefined();
    expect(providerOfHost('IMAP.Gmail.com.')).toMatchObject({ name: 'Gmail', dailyBytes: 2.5e9 });
  });

  test('OAuth is offered only with a client id, and Outlook says what it needs without one', async () => {
    const clients = { google: { id: 'g' }, microsoft: { id: 'm' } };
    expect(await find('ann@gmail.com', clients)).toMatchObject({ login: 'oauth', oauthProvider: 'google' });
    expect(await find('ann@hotmail.com', clients)).toMatchObject({
      login: 'oauth',
      oauthProvider: 'microsoft',
    });
    expect(await find('ann@hotmail.com')).toMatchObject({
      login: 'unavailable',
      hint: { en: expect.stringContaining('client id') },
    });
  });
});

describe('other domains', () => {
  test("the domain's own answer wins, and nobody else hears of it or of the address", async () => {
    pages[OWN] = config(offer({ user: '%EMAILLOCALPART%' }));
    pages[WELL_KNOWN] = config(offer({ host: 'second.example.org' }));
    expect(await find()).toMatchObject({
      server: { host: 'mail.example.org', user: 'ann' },
      source: 'autoconfig',
    });
    expect(asked).toEqual([OWN, WELL_KNOWN]);
  });

  test.each([WELL_KNOWN, `${ISPDB}example.org`, `${ISPDB}hoster.co.uk`])('%s is asked', async (url) => {
    records['example.org'] = [{ exchange: 'mx1.hoster.co.uk', priority: 10 }];
    pages[OWN] = '<html><body>This domain is parked.';
    pages[url] = config(offer());
    expect((await find()).server.host).toBe('mail.example.org');
  });

  test('encrypted IMAP is chosen, TLS first', async () => {
    const starttls = offer({ port: 143, socket: 'STARTTLS' });
    const others = [offer({ type: 'pop3', port: 995 }), offer({ port: 143, socket: 'plain' })];
    pages[OWN] = config(...others, starttls, offer());
    expect((await find()).server).toMatchObject({ port: 993, security: 'tls' });
    pages[OWN] = config(...others, starttls);
    expect((await find()).server).toMatchObject({ port: 143, security: 'starttls' });
    pages[OWN] = config(...others);
    expect(await find()).toMatchObject({ server: { host: 'imap.example.org' }, source: 'guess' });
  });

  test.each([
    ['https://hoster.example/config', 'autoconfig'],
    ['http://hoster.example/config', 'guess'],
  ])('a redirect to %s ends in %s', async (location, source) => {
    pages[OWN] = { location };
    pages[location] = config(offer());
    expect((await find()).source).toBe(source);
    expect(asked.filter((url) => !url.startsWith('https:'))).toEqual([]);
  });

  test.each([
    ['a redirect loop', { location: OWN }],
    ['an oversized page', config(offer()) + ' '.repeat(300_000)],
    ['deep nesting', `<incomingServer type="imap"><hostname>${'<a>'.repeat(20_000)}`],
    ['a host with a path', config(offer({ host: 'mail.example.org/x' }))],
    ['a port out of range', config(offer({ port: 70_000 }))],
    ['a line break in the user name', config(offer({ user: 'ann&#10;A1 LOGOUT' }))],
  ])('%s is passed over', async (_name, page) => {
    pages[OWN] = page;
    expect((await find()).source).toBe('guess');
  });

  test.each([
    ['ASPMX.L.GOOGLE.COM', 'Gmail'],
    ['example-org.mail.protection.outlook.com', 'Outlook'],
    ['mx.notgoogle.com', null],
  ])('mail delivered to %s is at %s', async (exchange, providerName) => {
    records['example.org'] = [
      { exchange: 'backup.example.org', priority: 20 },
      { exchange, priority: 1 },
    ];
    expect(await find()).toMatchObject({ providerName, server: { user: 'ann@example.org' } });
  });

  test('SRV records count by priority, and "." offers nothing', async () => {
    records['_imaps._tcp.example.org'] = [{ name: '', port: 0, priority: 0 }];
    records['_imap._tcp.example.org'] = [
      { name: 'b.example.org', port: 143, priority: 20 },
      { name: 'a.example.org', port: 1143, priority: 10 },
    ];
    expect(await find()).toMatchObject({
      server: { host: 'a.example.org', port: 1143, security: 'starttls' },
      source: 'srv',
    });
  });

  test('a Chinese domain is looked up in its ASCII form', async () => {
    expect((await find('ann@例子.中国')).server.host).toBe('imap.xn--fsqu00a.xn--fiqs8s');
  });

  test.each([
    '',
    'ann',
    'ann@',
    '@example.org',
    'a@b@example.org',
    'ann@example.org/x',
    'ann@exa mple.org',
    'ann@example.org:8',
  ])('%j is refused before any request', async (address) => {
    await expect(find(address)).rejects.toMatchObject({ code: 'bad-input' });
    expect(asked).toEqual([]);
  });

  test('whatever a document holds, the result is a plain host with encryption, or nothing', async () => {
    const text = (usual) => fc.oneof(fc.constant(usual), fc.string());
    const offers = fc.record({
      host: text('mail.example.org'),
      port: text('993'),
      socket: text('SSL'),
      user: text('ann'),
    });
    const property = fc.property(fc.array(offers), (all) => {
      const server = parseAutoconfig(config(...all.map(offer)), parseAddress('ann@example.org'));
      return (
        server === null || (/^[\w.-]+$/.test(server.host) && server.security === 'tls' && server.port > 0)
      );
    });
    await fc.assert(property, { seed: 1 });
  });
});
