import { expect, test } from 'vitest';
import { startDouble } from '../../support/providers/double.ts';
import { PROVIDER_RECORDS } from '../../support/providers/records.ts';

const HOUR = 3_600_000;
const numbered = (name, length) => Array.from({ length }, (_, index) => `${name} ${index + 1}`);

test.for(Object.keys(PROVIDER_RECORDS))('the whole story on a double of %s', async (name) => {
  const { record, server, mailsift, account, other } = await startDouble(name);
  const old = numbered('old', 5);
  async function expectAfterSync(inbox, junk) {
    await account.sync();
    expect((await account.subjects('INBOX')).sort()).toEqual([...old, ...inbox].sort());
    expect((await account.subjects('Junk')).sort()).toEqual(['junk', ...junk].sort());
    await account.expectInStep();
  }

  const folders = await mailsift.engine.requests.folders({ accountId: account.id });
  expect(Object.fromEntries(folders.map(({ role, path }) => [role, path]))).toMatchObject(record.roles);
  const date = new Date(Date.now() - HOUR);
  for (const subject of old) await account.deliver('INBOX', subject, { date });
  await account.deliver('Junk', 'junk', { date });
  await expectAfterSync([], []);

  for (const subject of [...numbered('spam', 3), 'unwanted']) await account.deliver('INBOX', subject);
  await account.deliver('INBOX', 'forged', { spf: 'fail' });
  await expectAfterSync(['unwanted', 'forged'], numbered('spam', 3));
  const resultOf = async (subject) =>
    mailsift.query('SELECT authentication FROM messages WHERE id = ?', (await account.row(subject)).id)[0]
      .authentication;
  expect([await resultOf('unwanted'), await resultOf('forged')]).toEqual(['pass', 'fail']);

  await account.mark('spam 2', 'good');
  const mistake = await account.mark('unwanted', 'spam');
  await expectAfterSync(['spam 2', 'forged'], ['spam 1', 'spam 3', 'unwanted']);

  await other.move(server.path('Junk'), await other.uidOf(server.path('Junk'), 'spam 1'), 'INBOX');
  await expectAfterSync(['spam 1', 'spam 2', 'forged'], ['spam 3', 'unwanted']);

  await mailsift.engine.requests.undo({ actionId: mistake.id });
  const inbox = ['spam 1', 'spam 2', 'forged', 'unwanted'];
  await expectAfterSync(inbox, ['spam 3']);

  await mailsift.restart();
  await account.deliver('INBOX', 'spam 4');
  await expectAfterSync(inbox, ['spam 3', 'spam 4']);
  expect(account.lessons()).toEqual(['spam 1: good from client', 'spam 2: good from correction']);
  expect((await account.log()).filter(({ state }) => !['done', 'undone'].includes(state))).toEqual([]);
  expect((await other.list('INBOX')).filter(({ flags }) => flags.includes('\\Seen'))).toEqual([]);
});
