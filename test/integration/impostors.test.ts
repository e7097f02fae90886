import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { clock, DAY } from '../../main/engine/time.ts';
import { groundsOf } from '../../shared/grounds.ts';
import { startDovecot } from '../support/dovecot.ts';
import { checkedBy, letter, letters, OWN_SERVER } from '../support/letters.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const ANN = 'Ann Miller <ann@harbour.example>';
const from = (sender, result = 'pass', kind = 'good') =>
  letter(kind, { ...checkedBy(OWN_SERVER, result, /@([^>]+)/.exec(sender)[1]), From: sender });
const several = (count, ...sender) => Array.from({ length: count }, () => from(...sender));
const knowingAnn = (old = []) =>
  trainedAccount(server, {
    prepare: ({ fill }) => fill('INBOX', [...several(4, ANN), ...several(3, '张伟 <wei@qq.com>'), ...old]),
  });
const kindsOf = ({ warnings }) => warnings.map(({ kind }) => kind);
const listed = async ({ requests }, view) =>
  (await requests.list({ view, accountId: null, offset: 0, limit: 200 })).rows.map(({ subject }) => subject);

test('an impostor is unsure however good its words, and the real sender stays good', async () => {
  const account = await knowingAnn();
  const lure = letter('good', { From: 'desk@unknown.example', 'Content-Type': 'text/html' });
  lure.source += '<a href="https://lure.example/">www.bank.com</a>\r\n';
  const cases = [
    [from('Ann Miller <ann.m@gmail.com>'), 'borrowed-name'],
    [from('张伟 <boss@163.com>'), 'borrowed-name'],
    [from('ann@harb0ur.example'), 'look-alike-domain'],
    [from(ANN, 'fail'), 'failed-authentication'],
    [from(account.address, 'fail'), 'failed-authentication'],
    [lure, 'disguised-link'],
  ];
  const real = from(ANN);
  await account.receive(real, ...cases.map(([mail]) => mail));
  for (const [mail, kind] of cases) {
    const row = await account.row(mail);
    expect([row.verdict, row.basis, row.folder, ...kindsOf(row)]).toEqual([
      'unsure',
      'impostor',
      'INBOX',
      kind,
    ]);
  }
  expect(await account.row(real)).toMatchObject({ verdict: 'good', warnings: [] });
});

test('an impostor teaches nothing by lying in the Inbox or by being answered', async () => {
  const [old, fresh, next] = several(3, 'Ann Miller <ann.m@gmail.com>');
  const account = await knowingAnn([old]);
  expect([(await account.row(old)).verdict, account.lessonOf(old)]).toEqual(['unsure', null]);

  await account.mailbox.deliver('INBOX', fresh.source, { flags: ['\\Seen', '\\Answered'] });
  const answer = letter('good', {
    From: account.address,
    To: 'ann.m@gmail.com',
    'In-Reply-To': fresh.messageId,
  });
  await account.mailbox.deliver('Sent', answer.source);
  await account.sync();
  await account.receive(next);
  expect(account.lessonOf(fresh)).toBeNull();
  expect(await account.row(next)).toMatchObject({ verdict: 'unsure', basis: 'impostor' });
});

test('Not spam vouches for a second address, until it is undone', async () => {
  const [first, second] = several(2, 'Ann Miller <ann.m@gmail.com>');
  const account = await knowingAnn();
  await account.receive(first, second);
  const marked = await account.requests.mark({ ids: [(await account.row(first)).id], label: 'good' });
  await account.sync();
  expect(await account.row(second)).toMatchObject({ verdict: 'good', warnings: [] });
  await account.requests.undo({ actionId: marked.id });
  await account.sync();
  for (const mail of [first, second]) expect(await account.row(mail)).toMatchObject({ basis: 'impostor' });
});

test('an impostor that the provider has junked is not offered for rescue', async () => {
  const account = await knowingAnn();
  const [impostor, stranger] = [from('Ann Miller <ann.m@gmail.com>'), from('Joe Park <joe@gmail.com>')];
  for (const { source } of [impostor, stranger]) await account.mailbox.deliver('Junk', source);
  await account.sync();
  expect(await listed(account, 'rescue')).toEqual([stranger.subject]);
});

test('good words under a warning teach no spam by lying in Junk, and spam words do', async () => {
  const account = await knowingAnn();
  const junked = [
    from('Ann Miller <ann.m@gmail.com>'),
    from(ANN, 'fail'),
    from('Ann Miller <am@offers.example>', 'none', 'spam'),
  ];
  for (const { source } of junked) await account.mailbox.deliver('Junk', source);
  await account.sync();
  const realTime = clock.now;
  onTestFinished(() => void (clock.now = realTime));
  clock.now = () => realTime() + 3 * DAY;
  await account.sync();
  expect(junked.map(account.lessonOf)).toEqual([null, null, 'spam from kept']);
});

test("Rescue starts with Mailsift's own likely mistakes", async () => {
  const account = await trainedAccount(server);
  const [junkedByProvider, junkedHere] = [letter('good'), from('seller@market.example', 'pass', 'spam')];
  await account.mailbox.deliver('Junk', junkedByProvider.source);
  await account.receive(junkedHere, letter('spam'));
  expect(await account.folderOf(junkedHere)).toBe('Junk');
  await account.mailbox.deliver(
    'Sent',
    letter('good', { From: account.address, To: junkedHere.from }).source,
  );
  await account.receive(letter('good'));
  expect(await listed(account, 'rescue')).toEqual([junkedHere.subject, junkedByProvider.subject]);
  expect((await account.engine.counts(account.accountId)).rescue).toBe(2);
});

test('reasons lead with what is known of the sender, and with spam that is alike', async () => {
  const account = await knowingAnn();
  const detailOf = async (mail) => account.requests.message({ id: (await account.row(mail)).id });
  const sentencesOf = async (mail) => groundsOf(await detailOf(mail)).map(({ text }) => text);
  const pitch =
    'Our agency builds pipelines of qualified leads for firms like yours, and I wondered whether Tuesday suits for a short call about doubling revenue.';
  const pitches = several(3, 'x@agency.example').map((mail, at) => ({
    ...mail,
    source: `${mail.source.split('\r\n\r\n')[0].replace('x@', `x${at}@`)}\r\n\r\n${pitch}\r\n`,
  }));
  const [real, forged] = [from(ANN), from(ANN, 'fail')];
  for (const { source } of letters('good', 2, { From: account.address, To: ANN }))
    await account.mailbox.deliver('Sent', source);
  await account.receive(real, forged, pitches[0], pitches[1]);
  for (const mail of pitches.slice(0, 2)) await account.mark(mail, 'spam');
  await account.receive(pitches[2]);

  expect((await sentencesOf(real))[0]).toBe('You have written to them 2 times.');
  expect(await sentencesOf(forged)).toEqual([]);
  expect(await sentencesOf(pitches[2])).toEqual([
    'First message from this sender.',
    'Like 2 messages that you marked as spam.',
  ]);
  expect((await detailOf(pitches[2])).likeSpam.examples).toMatchObject(
    [1, 0].map((at) => ({ subject: pitches[at].subject, text: pitch })),
  );
});
