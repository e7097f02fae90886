import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DAY } from '../../main/engine/time.ts';
import { startDovecot } from '../support/dovecot.ts';
import { checkedBy, letter, letters, OWN_SERVER } from '../support/letters.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const FRIEND = 'friend@home.example';
const fromFriend = (result = 'pass', kind = 'spam', by = OWN_SERVER) =>
  letter(kind, { ...checkedBy(by, result, 'home.example'), From: FRIEND });
const writeTo =
  (To) =>
  ({ address, fill }) =>
    fill('Sent', [letter('good', { From: address, To })]);
const placesOf = async (account, mail) =>
  (await Promise.all(mail.map(account.row))).map(({ folder }) => folder);

describe('correspondents', () => {
  test('are not junked, unless the own server says that the From is forged', async () => {
    const account = await trainedAccount(server, { prepare: writeTo(FRIEND) });
    const mail = [fromFriend('pass'), fromFriend('none'), fromFriend('fail')];
    await account.receive(...mail);
    expect(await placesOf(account, mail)).toEqual(['INBOX', 'INBOX', 'Junk']);
    expect(await account.row(mail[0])).toMatchObject({ verdict: 'unsure', basis: 'correspondent' });
  });

  test("a reply in the person's own thread is not junked", async () => {
    const account = await trainedAccount(server);
    const sent = letter('good', { From: account.address, To: FRIEND });
    account.fill('Sent', [sent]);
    const reply = letter('spam', { 'In-Reply-To': sent.messageId });
    await account.receive(reply);
    expect(await account.row(reply)).toMatchObject({ folder: 'INBOX', basis: 'own-thread' });
  });

  test("the person's own addresses never earn trust", async () => {
    const alias = 'alias@example.org';
    const prepare = ({ address, fill }) =>
      fill('Sent', [
        letter('good', { From: address, To: `${address}, ${alias}` }),
        letter('good', { From: alias }),
      ]);
    const account = await trainedAccount(server, { prepare });
    const note = letter('good', { From: account.address });
    await account.receive(note);
    await account.mark(note, 'good');
    const forged = [letter('spam', { From: account.address }), letter('spam', { From: alias })];
    await account.receive(...forged);
    expect(await placesOf(account, forged)).toEqual(['Junk', 'Junk']);
  });

  test('marking their mail as spam ends the trust, but reporting a forgery does not', async () => {
    const account = await trainedAccount(server, { prepare: writeTo(FRIEND) });
    const [forged, first, second] = [fromFriend('fail'), fromFriend(), fromFriend()];
    await account.receive(forged);
    await account.mark(forged, 'spam');
    await account.receive(first);
    expect(await account.folderOf(first)).toBe('INBOX');

    await account.mark(first, 'spam');
    await account.receive(second);
    expect(await account.folderOf(second)).toBe('Junk');
    await account.requests.undo({});
    expect(await account.requests.senders()).toMatchObject([
      { pattern: FRIEND, kind: 'allow', origin: 'sent' },
      { pattern: account.address, kind: 'own' },
    ]);
  });

  test('a sender marked good is trusted until that is removed', async () => {
    const account = await trainedAccount(server);
    const [first, second] = [fromFriend('pass', 'good'), fromFriend()];
    await account.receive(first);
    await account.mark(first, 'good');
    await account.receive(second);
    expect(await account.row(second)).toMatchObject({ folder: 'INBOX', basis: 'vouched-sender' });

    await account.requests.removeSender((await account.requests.senders())[0]);
    await account.sync();
    expect(await account.requests.senders()).toMatchObject([{ kind: 'own' }]);
    expect((await account.row(second)).basis).not.toBe('vouched-sender');
  });
});

test('a blocked domain covers its subdomains, and an allowed address within it wins', async () => {
  const account = await trainedAccount(server);
  await account.requests.addSender({ accountId: null, pattern: '@Noisy.Example', kind: 'block' });
  await account.requests.addSender({
    accountId: account.accountId,
    pattern: 'Desk <desk@noisy.example>',
    kind: 'allow',
  });
  const mail = ['a@news.noisy.example', 'desk@noisy.example', 'a@notnoisy.example'].map((From) =>
    letter('good', { From }),
  );
  await account.receive(...mail);
  expect(await placesOf(account, mail)).toEqual(['Junk', 'INBOX', 'INBOX']);
  await expect(
    account.requests.addSender({ accountId: null, pattern: 'no such thing', kind: 'block' }),
  ).rejects.toMatchObject({ code: 'bad-input' });
});

test('good mail that the provider junked is offered oldest first, and rescued unasked only when authenticated', async () => {
  const account = await trainedAccount(server, { prepare: writeTo(FRIEND) });
  const [old, signed, selfSigned] = [
    letter('good'),
    fromFriend('pass', 'good'),
    fromFriend('pass', 'good', 'forger.example'),
  ];
  await account.mailbox.deliver('Junk', old.source, { date: new Date(Date.now() - 6 * DAY) });
  account.fill('Junk', [signed, selfSigned]);
  await account.sync();
  const { rows } = await account.requests.list({ view: 'rescue', accountId: null, offset: 0, limit: 3 });
  expect(rows.map(({ urgent }) => urgent)).toEqual([true, false, false]);
  expect(rows[0].subject).toBe(old.subject);

  await account.requests.updateAccount({ accountId: account.accountId, autoRescue: true });
  await account.sync();
  expect(await placesOf(account, [old, signed, selfSigned])).toEqual(['Junk', 'INBOX', 'Junk']);
});

describe('an unusual share of spam', () => {
  const friends = Array.from({ length: 5 }, (_, index) => `friend${index}@home.example`);
  const heldBack = async ({ engine }) => (await engine.accounts())[0].heldBack;

  test("is sorted when it is only a wave, or a week's backlog", async () => {
    const account = await trainedAccount(server, { prepare: writeTo(friends.join(', ')) });
    account.fill('INBOX', [...letters('spam', 150), ...friends.map((From) => letter('good', { From }))]);
    await account.mailbox.deliver('INBOX', letter('spam').source, { date: new Date(Date.now() - 7 * DAY) });
    await account.sync();
    expect([await heldBack(account), (await account.mailbox.list('Junk')).length]).toEqual([0, 40 + 151]);
  });

  test.each([
    [true, 40 + 31],
    [false, 40],
  ])(
    'stops and asks when known correspondents are convicted too (answer: move = %s)',
    async (move, inJunk) => {
      const account = await trainedAccount(server, { prepare: writeTo(friends.join(', ')) });
      account.fill('INBOX', [...letters('spam', 30), ...friends.map((From) => letter('spam', { From }))]);
      await account.sync();
      await account.receive(letter('spam'));
      expect([await heldBack(account), (await account.mailbox.list('Junk')).length]).toEqual([31, 40]);

      await account.requests.releaseHeldBack({ accountId: account.accountId, move });
      await account.sync();
      expect([await heldBack(account), (await account.mailbox.list('Junk')).length]).toEqual([0, inJunk]);
      const later = letter('spam');
      await account.receive(later);
      expect(await account.folderOf(later)).toBe('Junk');
    },
  );
});

describe('one-click unsubscribe', () => {
  const newsletter = (
    kind,
    {
      url = 'https://list.example/leave',
      by = OWN_SERVER,
      signed = 'From:List-Unsubscribe:List-Unsubscribe-Post',
    } = {},
  ) =>
    letter(kind, {
      'Authentication-Results': `${by}; dkim=pass header.d=list.example; dmarc=pass header.from=list.example`,
      'DKIM-Signature': `v=1; a=rsa-sha256; d=list.example; s=s; h=${signed}; bh=a; b=b`,
      From: 'news@list.example',
      'List-Unsubscribe': `<${url}>`,
      'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
    });

  test('posts only for good, signed mail with a public HTTPS address', async () => {
    const posted = [];
    const account = await trainedAccount(server, {
      postUnsubscribe: async (url) => (posted.push(url.href), 200),
    });
    const offered = newsletter('good');
    const refused = [
      newsletter('good', { by: 'forger.example' }),
      newsletter('good', { signed: 'From:List-Unsubscribe' }),
      newsletter('good', { url: 'http://list.example/leave' }),
      newsletter('good', { url: 'https://127.0.0.1/leave' }),
      newsletter('good'),
    ];
    await account.receive(offered, ...refused);
    await account.mark(refused.at(-1), 'spam');
    await account.mark(offered, 'good');
    for (const mail of refused)
      await expect(account.requests.unsubscribe(await account.row(mail))).rejects.toMatchObject({
        code: 'unsubscribe-failed',
      });
    expect(await account.requests.message(await account.row(offered))).toMatchObject({
      unsubscribeHost: 'list.example',
    });
    await account.requests.unsubscribe(await account.row(offered));
    expect(posted).toEqual(['https://list.example/leave']);
  });
});
