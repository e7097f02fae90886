import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  LONG_MAIL,
  mailWith,
  mailWithAttachments,
  multipart,
  part,
  pdfSaying,
} from '../support/attached-mail.ts';
import { startDovecot } from '../support/dovecot.ts';
import { letter } from '../support/letters.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const textOf = async (account, mail) =>
  (await account.requests.message({ id: (await account.row(mail)).id })).text;
const billFrom = (from) => ({
  subject: `Bill from ${from}`,
  source: mailWith(
    `Bill from ${from}`,
    multipart('mixed', part('text/plain', 'Hi'), part('application/pdf', pdfSaying('Total'))),
    from,
  ),
});

test('text past the prefix is fetched without the attachments, and the mail stays unread and can be moved', async () => {
  const account = await trainedAccount(server, {
    prepare: ({ fill }) => fill('INBOX', LONG_MAIL.slice(0, 1)),
  });
  const downloaded = () => account.store.accounts.get(account.accountId).downloadedBytes;
  const [, alternatives, photoFirst] = LONG_MAIL;
  await account.receive(alternatives);
  const before = downloaded();
  await account.receive(photoFirst);
  expect(downloaded() - before).toBeLessThan(photoFirst.source.length / 4);

  for (const mail of LONG_MAIL) {
    expect(await textOf(account, mail)).toBe(mail.words);
    expect(await account.flagsOf(mail, await account.folderOf(mail))).not.toContain('\\Seen');
  }
  await account.mark(alternatives, 'spam');
  expect(await account.folderOf(alternatives)).toBe('Junk');
});

test("a stranger's attachments are read, and those of old mail and known senders are not", async () => {
  const [old, known] = [billFrom('old@unknown.example'), billFrom('ann@harbour.example')];
  const account = await trainedAccount(server, {
    prepare: ({ fill }) => fill('INBOX', [old, letter('good', { From: 'ann@harbour.example' })]),
  });
  const strangers = await mailWithAttachments();
  await account.receive(known, ...strangers);
  for (const mail of strangers) expect(await textOf(account, mail)).toContain(mail.words);
  for (const mail of [old, known]) expect(await textOf(account, mail)).toBe('Hi');
});
