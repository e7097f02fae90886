import { afterAll, beforeAll, expect, test } from 'vitest';
import { startDovecot } from '../../support/dovecot.ts';
import { letter, letters } from '../../support/letters.ts';
import { trainedAccount } from '../../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

/** An account that has junked mail rightly, and then more while Trash was named as its Junk. */
async function mistaken() {
  const account = await trainedAccount(server, {
    prepare: ({ fill }) => fill('Trash', letters('receipt', 30)),
  });
  const { requests, accountId } = account;
  const choose = (role, path) => requests.assignFolder({ accountId, role, path }).then(account.sync);
  const places = (...mail) => Promise.all(mail.map(account.folderOf));
  await requests.addSender({ accountId, pattern: 'noisy.example', kind: 'block' });
  const earlier = letter('spam', { From: 'b@noisy.example' });
  await account.receive(earlier);
  await choose('junk', 'Trash');
  await requests.answerLesson({ id: (await requests.lessons({ accountId }))[0].id, learn: true });
  await account.sync();
  const [blocked, marked] = [letter('spam', { From: 'a@noisy.example' }), letter('spam')];
  const receipts = letters('receipt', 6);
  await account.receive(...receipts, blocked, marked);
  const receipt = receipts[(await places(...receipts)).indexOf('Trash')];
  await account.mark(marked, 'spam');
  expect(await places(earlier, receipt, blocked, marked)).toEqual(['Junk', 'Trash', 'Trash', 'Trash']);
  return { ...account, choose, places, earlier, receipt, blocked, marked };
}

test.for([
  ['junk', 'Junk'],
  ['junk', null],
  ['trash', 'Trash'],
])('what Mailsift put in Trash as junk leaves it when %s is set to %s', async ([role, path]) => {
  const { choose, places, earlier, receipt, blocked, marked, mailbox, sync, lessonOf } = await mistaken();
  await mailbox.flag('Trash', await mailbox.uidOf('Trash', blocked.subject), ['\\Seen']);
  await choose(role, path);
  await sync();
  expect(await places(earlier, receipt, blocked, marked)).toEqual(['Junk', 'INBOX', 'Junk', 'Junk']);
  expect(await mailbox.subjects('Trash')).toHaveLength(30);
  expect([receipt, blocked, marked].map(lessonOf)).toEqual([null, null, 'spam from correction']);
});

test('spam that followed Junk still comes back when its cause is undone', async () => {
  const { choose, places, blocked, marked, requests, sync } = await mistaken();
  await choose('junk', 'Junk');
  await requests.undo({});
  await sync();
  expect(await places(blocked, marked)).toEqual(['Junk', 'INBOX']);
});
