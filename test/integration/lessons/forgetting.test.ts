import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startDovecot } from '../../support/dovecot.ts';
import { scratchFolder } from '../../support/command-line.ts';
import { letter, letters } from '../../support/letters.ts';
import { secondComputer, setClockAhead, syncEverything } from '../../support/meanings.ts';
import { trainedAccount } from '../../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

/** A long message with a word of its own, which is also its sender's name. */
function telltale(kind, word) {
  const mail = letter(kind, { Subject: `about ${word}`, From: `${word}@writers.example` });
  return { ...mail, word, source: mail.source + `${word} ${mail.source.split('\r\n\r\n')[1]}`.repeat(20) };
}

function wordsIn(home, mail) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = Buffer.concat(files.map((file) => readFileSync(join(file.parentPath, file.name))));
  return mail.map(({ word }) => word).filter((word) => bytes.includes(word));
}

test('after 35 days no file holds a word of deleted mail, and filed mail still teaches', async () => {
  const [deleted, archived, archivedThenDeleted, inCategory, restored] = [
    'qzdeleted',
    'qzarchived',
    'qzlater',
    'qzcategory',
    'qzrestored',
  ].map((word) => telltale('good', word));
  const [purged, filed] = [telltale('spam', 'qzpurged'), telltale('receipt', 'qzfiled')];
  const prepare = ({ fill }) => [
    fill('INBOX', [deleted, archived, archivedThenDeleted, restored]),
    fill('Bills', [inCategory, ...letters('receipt', 15)]),
  ];
  const account = await trainedAccount(server, { prepare });
  const { requests, accountId, mailbox } = account;
  const sync = () => syncEverything(account, server.password);
  const purge = async (folder, { subject }) => mailbox.purge(folder, await mailbox.uidOf(folder, subject));
  await requests.setCategory({ accountId, path: 'Bills', mode: 'suggest' });
  await account.receive(purged, filed);
  await requests.file({ ids: [(await account.row(filed)).id] });
  await requests.list({ view: 'inbox', accountId, search: 'qz', offset: 0, limit: 9 });
  for (const mail of [deleted, restored]) await account.moveElsewhere(mail, 'INBOX', 'Trash');
  for (const mail of [archived, archivedThenDeleted]) await account.moveElsewhere(mail, 'INBOX', 'Archive');
  await sync();
  await account.moveElsewhere(restored, 'Trash', 'Archive');
  for (const [folder, mail] of [
    ['Junk', purged],
    ['Bills', filed],
    ['Bills', inCategory],
    ['Archive', archivedThenDeleted],
  ])
    await purge(folder, mail);
  await sync();
  await account.engine.close();

  const all = [deleted, archived, archivedThenDeleted, inCategory, restored, purged, filed];
  setClockAhead(33);
  await sync();
  expect(wordsIn(account.home, all)).toHaveLength(all.length);
  setClockAhead(37);
  await sync();
  expect(wordsIn(account.home, all)).toEqual(['qzarchived', 'qzrestored']);
  expect([archived, restored, deleted].map(account.lessonOf)).toEqual([
    'good from folder',
    'good from folder',
    null,
  ]);
});

describe('an export', () => {
  test('is refused in place of the database, by whatever name', async () => {
    const { engine, home } = await trainedAccount(server, { good: 1, spam: 1 });
    const [folderLink, fileLink] = ['folder', 'file'].map((name) => join(scratchFolder(), name));
    symlinkSync(home, folderLink);
    symlinkSync(join(home, 'mailsift.db'), fileLink);
    for (const path of [join(folderLink, 'mailsift.db'), join(folderLink, 'mailsift.db-wal'), fileLink])
      await expect(engine.exportData(path)).rejects.toThrow(/database itself/);
  });

  test('carries categories, and leaves the settings that were chosen on the other computer', async () => {
    const account = await trainedAccount(server, {
      prepare: ({ fill }) => fill('Bills', letters('receipt', 5)),
    });
    await account.requests.setCategory({ accountId: account.accountId, path: 'Bills', mode: 'file' });
    await account.requests.updateSettings({ caution: 'eager', sharing: false });
    const file = join(scratchFolder(), 'export');
    await account.engine.exportData(file);
    const { engine, accountId } = await secondComputer(server, account, async (other) => {
      await other.requests.updateSettings({ caution: 'careful' });
      expect(await other.importData(file)).toMatchObject({
        settingsKept: ['caution'],
        settingsTaken: ['sharing'],
      });
    });
    expect((await engine.requests.overview()).settings).toMatchObject({ caution: 'careful', sharing: false });
    expect(await engine.requests.folders({ accountId })).toContainEqual(
      expect.objectContaining({ path: 'Bills', category: 'file' }),
    );
  });
});
