import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { UNSURE_FOLDER } from '../../shared/accounts.ts';
import { checkedBy, letter, letters, OWN_SERVER } from '../support/letters.ts';
import { startServer } from '../support/syncing.ts';
import { trainedAccount } from '../support/trained-account.ts';
import { undecided } from '../support/undecided.ts';

let server;
beforeAll(async () => void (server = await startServer('full')));
afterAll(() => server.stop());

describe('the folder for unsure mail', () => {
  async function start(count) {
    const account = await trainedAccount(server, { moving: false });
    const choose = (unsureFolder) =>
      account.requests.updateAccount({ accountId: account.accountId, unsureFolder });
    await choose(true);
    const mail = Array.from({ length: count }, undecided);
    await account.receive(...mail);
    const places = () => Promise.all(mail.map(account.folderOf));
    expect(await places()).toEqual(mail.map(() => UNSURE_FOLDER));
    return { account, mail, places, choose };
  }

  test('takes a move out of it as the answer, and one to Trash as none', async () => {
    const { account, mail } = await start(4);
    expect((await account.engine.counts(account.accountId)).unsure).toBe(4);
    const targets = ['INBOX', 'Junk', 'Archive', 'Trash'];
    for (const [at, to] of targets.entries()) await account.moveElsewhere(mail[at], UNSURE_FOLDER, to);
    await account.sync();
    await account.sync();
    expect(mail.map(account.lessonOf)).toEqual([
      'good from client',
      'spam from client',
      'good from client',
      null,
    ]);
    expect(await Promise.all(mail.map(account.folderOf))).toEqual(targets);
  });

  test('takes a move back into it as no answer after all', async () => {
    const { account, mail, places } = await start(1);
    for (const slip of ['Junk', 'INBOX']) {
      await account.moveElsewhere(mail[0], UNSURE_FOLDER, slip);
      await account.sync();
      await account.moveElsewhere(mail[0], slip, UNSURE_FOLDER);
      await account.sync();
      expect([account.lessonOf(mail[0]), await places()]).toEqual([null, [UNSURE_FOLDER]]);
    }
  });

  test('is left by a mark in Mailsift', async () => {
    const { account, mail, places } = await start(2);
    const ids = (await Promise.all(mail.map(account.row))).map(({ id }) => id);
    await account.requests.mark({ ids: [ids[0]], label: 'good' });
    await account.requests.mark({ ids: [ids[1]], label: 'spam' });
    await account.sync();
    expect(await places()).toEqual(['INBOX', 'Junk']);
  });

  test('gives its mail back when it is turned off, which teaches nothing', async () => {
    const { account, mail, places, choose } = await start(2);
    await choose(false);
    await account.sync();
    await account.sync();
    expect([await places(), mail.map(account.lessonOf)]).toEqual([
      ['INBOX', 'INBOX'],
      [null, null],
    ]);
  });

  test('is followed when another client renames it, and made anew when one deletes it', async () => {
    const { account, mail, places } = await start(1);
    const client = await account.mailbox.connection();
    await client.mailboxOpen('INBOX');
    await client.mailboxRename(UNSURE_FOLDER, 'Ask me');
    await account.sync();
    expect((await account.row(mail[0])).folder).toBe('Ask me');
    mail.push(undecided());
    await account.receive(mail[1]);
    expect(await places()).toEqual(['Ask me', 'Ask me']);

    await client.mailboxOpen('INBOX');
    await client.mailboxDelete('Ask me');
    mail.push(undecided());
    await account.receive(mail[2]);
    expect(await places()).toEqual(['', '', 'Ask me']);
  });

  test('travels in an export', async () => {
    const [{ account }, other] = [await start(1), await trainedAccount(server)];
    const file = join(account.home, 'carried.mailsift');
    await account.engine.exportData(file);
    await other.engine.importData(file);
    expect(other.store.away.tasks()).toEqual([account.address]);
  });
});

test('a new site’s code in Junk is announced', async () => {
  const account = await trainedAccount(server);
  const code = letter('good', {
    From: 'no-reply@new-site.example',
    Subject: 'Your verification code is 482913',
    ...checkedBy(OWN_SERVER, 'pass', 'new-site.example'),
  });
  await account.fill('Junk', [code]);
  await account.sync();
  account.store.messages.update((await account.row(code)).id, { verdict: 'unsure', score: -0.3 });
  expect((await account.engine.accounts())[0].wantedInJunk).toMatchObject([{ fromAddress: code.from }]);
});

test('authenticated mail that the model is sure of is announced in Junk, or rescued', async () => {
  const account = await trainedAccount(server);
  const [signed, forged, spam] = [
    letter('good', checkedBy(OWN_SERVER, 'pass', 'colleagues.example')),
    letter('good', checkedBy(OWN_SERVER, 'fail', 'colleagues.example')),
    letter('spam', checkedBy(OWN_SERVER, 'pass', 'offers.example')),
  ];
  await account.fill('Junk', [signed, forged, spam]);
  await account.sync();
  const announced = async () =>
    (await account.engine.accounts())[0].wantedInJunk.map(({ fromAddress }) => fromAddress);
  expect(await announced()).toEqual([signed.from]);

  await account.requests.updateAccount({ accountId: account.accountId, autoRescue: true });
  await account.sync();
  expect(await Promise.all([signed, forged, spam].map(account.folderOf))).toEqual(['INBOX', 'Junk', 'Junk']);
  expect([await announced(), account.lessonOf(signed)]).toEqual([[], null]);
});

test('mail that was junked on a phone before Mailsift saw it is not rescued, and the provider’s still is', async () => {
  const account = await trainedAccount(server);
  const { mailbox, requests, accountId } = account;
  await requests.updateAccount({ accountId, autoRescue: true });
  const mail = letters('good', 3, checkedBy(OWN_SERVER, 'pass', 'colleagues.example'));
  const [junked, delivered, deliveredWithKeyword] = mail;
  await mailbox.deliver('INBOX', junked.source, { flags: ['$Junk'] });
  await account.moveElsewhere(junked, 'INBOX', 'Junk');
  await mailbox.deliver('Junk', delivered.source);
  await account.sync();
  await mailbox.deliver('Junk', deliveredWithKeyword.source, { flags: ['$Junk'] });
  await account.sync();
  expect(await Promise.all(mail.map(account.folderOf))).toEqual(['Junk', 'INBOX', 'INBOX']);
  expect(account.lessonOf(junked)).toBe(null);
});
