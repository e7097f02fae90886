import { afterAll, beforeAll, expect, test } from 'vitest';
import { commandLine } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';
import { withCrlf } from '../support/other-client.ts';
import { publicMail } from '../support/public-mail.ts';

const ADDRESSES = ['one@example.org', 'two@example.org'];
const [OLD, NEW] = [1500, 1000];
const textOf = (source) => withCrlf(source).toString('latin1').replaceAll('\0', '\x80');

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

test('two accounts of real mail: new spam moves, and good, old and unread mail stay as they are', async () => {
  const mail = publicMail(2 * (OLD + NEW));
  const shares = ADDRESSES.map((address, index) => {
    const own = mail.slice(index * (OLD + NEW), (index + 1) * (OLD + NEW));
    return { address, old: own.slice(0, OLD), fresh: own.slice(OLD) };
  });
  const sources = (messages, spam) =>
    messages.filter((message) => message.spam === spam).map(({ source }) => source);
  const cli = commandLine();
  for (const { address, old } of shares) {
    server.fill(address, 'INBOX', sources(old, false));
    server.fill(address, 'Junk', sources(old, true));
    await cli.addAccount(server, address);
  }
  await cli.ok('sync');
  expect(await cli.json('log')).toEqual([]);

  for (const { address, fresh } of shares)
    server.fill(
      address,
      'INBOX',
      fresh.map(({ source }) => source),
    );
  await cli.ok('sync');

  const listed = await cli.json('list');
  const [junked, delivered] = [
    { spam: 0, good: 0 },
    { spam: 0, good: 0 },
  ];
  for (const { address, old, fresh } of shares) {
    const [inbox, junk] = [
      await server.mailbox(address).list('INBOX'),
      await server.mailbox(address).list('Junk'),
    ];
    const inJunk = new Set(junk.map(({ source }) => textOf(source)));
    const onServer = [...inbox, ...junk].map(({ source }) => textOf(source)).sort();
    expect(
      onServer.join() ===
        [...old, ...fresh]
          .map(({ source }) => textOf(source))
          .sort()
          .join(),
    ).toBe(true);
    expect(inbox.flatMap(({ flags }) => flags)).toEqual([]);
    expect(new Set(junk.flatMap(({ flags }) => flags))).toEqual(new Set(['$MailsiftJunked']));
    expect(old.filter(({ spam, source }) => spam !== inJunk.has(textOf(source)))).toHaveLength(0);
    for (const { spam, source } of fresh) {
      delivered[spam ? 'spam' : 'good']++;
      if (inJunk.has(textOf(source))) junked[spam ? 'spam' : 'good']++;
    }
    const places = listed
      .filter(({ account }) => account === address)
      .map(({ folder, uid }) => `${folder} ${uid}`);
    expect(places.sort()).toEqual(
      [...inbox.map(({ uid }) => `INBOX ${uid}`), ...junk.map(({ uid }) => `Junk ${uid}`)].sort(),
    );
  }
  expect(junked.spam / delivered.spam).toBeGreaterThanOrEqual(0.85);
  expect(junked.good / delivered.good).toBeLessThanOrEqual(0.003);
});
