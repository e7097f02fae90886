import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startDovecot } from '../../support/dovecot.ts';
import { checkedBy, letter, letters, OWN_SERVER } from '../../support/letters.ts';
import { trainedAccount } from '../../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const FRIEND = 'friend@home.example';
const signed = (kind, result = 'pass', by = OWN_SERVER) =>
  letter(kind, { ...checkedBy(by, result, 'home.example'), From: FRIEND });
const writeToFriend = ({ address, fill }) => fill('Sent', [letter('good', { From: address, To: FRIEND })]);
const rulesFor = async ({ requests }, address = FRIEND) =>
  (await requests.senders())
    .filter(({ pattern }) => pattern === address)
    .map(({ kind, origin }) => `${kind} ${origin}`);
const remove = async ({ requests }, address = FRIEND) =>
  requests.removeSender((await requests.senders()).find(({ pattern }) => pattern === address));

describe('own addresses', () => {
  test.for([{ To: 'list@groups.example', 'Resent-From': 'me@example.org' }, {}])(
    'do not include the author of a redirected or misfiled message: %j',
    async (headers) => {
      const account = await trainedAccount(server, { prepare: writeToFriend });
      account.fill('Sent', [letter('good', { From: FRIEND, To: account.address, ...headers })]);
      await account.receive(letter('good'));
      expect(await rulesFor(account)).toEqual(['allow sent']);
    },
  );

  test('that came from a wrong Sent folder go with it, and erase no rule', async () => {
    const prepare = ({ fill }) =>
      fill(
        'Lists',
        [FRIEND, 'b@home.example'].map((From) => letter('good', { From, To: 'list@groups.example' })),
      );
    const account = await trainedAccount(server, { prepare });
    const { accountId, requests } = account;
    await requests.addSender({ accountId, pattern: FRIEND, kind: 'block' });
    const before = await requests.senders();
    await requests.assignFolder({ accountId, role: 'sent', path: 'Lists' });
    await account.receive(letter('good'));
    expect([await rulesFor(account), await rulesFor(account, 'b@home.example')]).toEqual([
      ['block manual'],
      ['own sent'],
    ]);
    await requests.assignFolder({ accountId, role: 'sent', path: 'Sent' });
    expect(await requests.senders()).toEqual(before);
  });

  test('can be added and removed', async () => {
    const account = await trainedAccount(server, { prepare: writeToFriend });
    await account.requests.addSender({ accountId: null, pattern: FRIEND, kind: 'own' });
    await remove(account, account.address);
    expect([await rulesFor(account), await rulesFor(account, account.address)]).toEqual([['own manual'], []]);
  });
});

test("a server's new name is learnt, and its old one is no longer believed", async () => {
  const account = await trainedAccount(server, { prepare: writeToFriend });
  const forged = signed('spam', 'fail', 'mx.renamed.example');
  await account.receive(forged);
  expect(await account.row(forged)).toMatchObject({ authentication: 'fail', verdict: 'spam' });

  await account.receive(
    ...letters('good', 12, checkedBy('mx.renamed.example', 'pass', 'colleagues.example')),
  );
  const [real, underOldName] = [signed('good', 'pass', 'mx.renamed.example'), signed('good')];
  await account.receive(real, underOldName);
  expect([await account.row(real), await account.row(underOldName)]).toMatchObject([
    { authentication: 'pass' },
    { authentication: 'none' },
  ]);
});

describe('earned trust', () => {
  test('does not come from answering spam, unless that is marked good', async () => {
    const account = await trainedAccount(server);
    const spam = letter('spam', { 'Reply-To': FRIEND });
    await account.receive(spam);
    await account.mailbox.flag('Junk', await account.mailbox.uidOf('Junk', spam.subject), ['\\Answered']);
    const reply = letter('good', { From: account.address, To: FRIEND, 'In-Reply-To': spam.messageId });
    account.fill('Sent', [reply]);
    await account.receive(letter('good'));
    const next = letter('spam', { From: FRIEND, 'In-Reply-To': reply.messageId });
    await account.receive(next);
    expect([await rulesFor(account), await account.folderOf(next), account.lessonOf(spam)]).toEqual([
      [],
      'Junk',
      null,
    ]);
    await account.mark(spam, 'good');
    expect(await rulesFor(account)).toEqual(['allow sent']);
  });

  test('ends with a move to Junk in another client', async () => {
    const account = await trainedAccount(server, { prepare: writeToFriend });
    const [first, second] = [signed('spam'), signed('spam')];
    await account.receive(first);
    await account.moveElsewhere(first, 'INBOX', 'Junk');
    await account.sync();
    await account.receive(second);
    expect([await rulesFor(account), await account.folderOf(second)]).toEqual([[], 'Junk']);
  });

  test('leaves a forgery unsure where nothing is signed, and outlasts its report', async () => {
    const prepare = (parts) => [
      writeToFriend(parts),
      parts.fill('INBOX', letters('good', 3, { From: FRIEND })),
    ];
    const account = await trainedAccount(server, { prepare });
    const [forged, real] = [letter('spam', { From: FRIEND }), letter('receipt', { From: FRIEND })];
    await account.receive(forged);
    expect(await account.row(forged)).toMatchObject({ folder: 'INBOX', verdict: 'unsure' });
    await account.mark(forged, 'spam');
    await account.receive(real);
    expect([await rulesFor(account), await account.folderOf(real)]).toEqual([['allow sent'], 'INBOX']);
  });

  test('by a Not spam leaves a scam from the same sender unsure, where an allow rule makes it good', async () => {
    const account = await trainedAccount(server);
    const [notice, scam] = [signed('receipt'), signed('spam')];
    await account.receive(notice);
    await account.mark(notice, 'good');
    await account.receive(scam);
    expect(await account.row(scam)).toMatchObject({
      folder: 'INBOX',
      verdict: 'unsure',
      basis: 'vouched-sender',
    });
    await account.requests.addSender({ accountId: null, pattern: FRIEND, kind: 'allow' });
    await account.sync();
    expect(await account.row(scam)).toMatchObject({ verdict: 'good', basis: 'allowed-sender' });
  });

  test('goes only to the senders that were shown', async () => {
    const account = await trainedAccount(server);
    const mail = letters('receipt', 3);
    await account.receive(...mail);
    const ids = (await Promise.all(mail.map(account.row))).map(({ id }) => id);
    await account.requests.mark({ ids, label: 'good', shown: ids.slice(0, 1) });
    expect(await Promise.all(mail.map(({ from }) => rulesFor(account, from)))).toEqual([
      ['allow correction'],
      [],
      [],
    ]);
  });
});

test('the list shows the one rule in force, and each can be changed', async () => {
  const account = await trainedAccount(server, { prepare: writeToFriend });
  const rule = (kind, pattern = FRIEND) => account.requests.addSender({ accountId: null, pattern, kind });
  const [first, second, third] = [signed('good'), signed('spam'), signed('good')];
  await rule('block');
  await account.receive(third);
  expect([await rulesFor(account), await account.folderOf(third)]).toEqual([['block manual'], 'Junk']);
  await remove(account);
  await account.sync();
  expect([await rulesFor(account), await account.folderOf(third)]).toEqual([['allow sent'], 'INBOX']);
  await rule('block', 'home.example');
  expect(await rulesFor(account)).toEqual([]);

  await rule('allow');
  await account.receive(first);
  await account.mark(first, 'spam');
  await account.receive(second);
  expect([await rulesFor(account), await account.folderOf(second)]).toEqual([['allow manual'], 'INBOX']);
  await rule('block');
  await account.mark(first, 'good');
  expect(await rulesFor(account)).toEqual(['block manual']);
});
