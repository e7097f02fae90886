import { expect, onTestFinished, test } from 'vitest';
import { openMemoryEngine } from '../../../main/engine/engine.ts';
import { addMemoryAccount } from '../../../main/engine/sample/memory-account.ts';
import { MemoryMailbox } from '../../../main/engine/sample/memory-server.ts';
import { openStore } from '../../../main/store/store.ts';
import { publicMail } from '../../support/public-mail.ts';

test('First look offers good mail from Junk but no spam, and leaves its doubts to Rescue', async () => {
  const { true: spam, false: good } = Object.groupBy(publicMail(600), (message) => String(message.spam));
  const mailbox = new MemoryMailbox(['INBOX', 'Junk']);
  const isSpam = new Map();
  const start = Date.now() - 86_400_000;
  const folders = {
    INBOX: [...good.slice(10, 310), ...spam.slice(40, 50)],
    Junk: [...good.slice(0, 10), ...spam.slice(0, 40)],
  };
  for (const [folder, messages] of Object.entries(folders)) {
    for (const message of messages) {
      const receivedAt = start + 1000 * isSpam.size;
      isSpam.set(receivedAt, message.spam);
      mailbox.deliver(folder, { source: message.source, flags: 0, receivedAt });
    }
  }
  const store = openStore(null);
  const accountId = await addMemoryAccount(store, 'ann@example.org', mailbox, { moving: false });
  const engine = openMemoryEngine(store, new Map([['ann@example.org', mailbox]]));
  onTestFinished(() => engine.close());
  await engine.sync([accountId], 'sort');
  await engine.judgeAgain();

  const listed = async (view) =>
    (await engine.requests.list({ view, accountId, offset: 0, limit: 100 })).rows;
  const offered = await listed('found-good');
  expect(offered.filter(({ receivedAt }) => isSpam.get(receivedAt))).toEqual([]);
  expect(offered.length).toBeGreaterThanOrEqual(3);
  const doubted = (await listed('rescue')).filter(({ id }) => !offered.some((row) => row.id === id));
  expect(doubted.map(({ verdict }) => verdict)).toContain('good');

  const ids = [offered[0].id, doubted[0].id];
  expect((await engine.requests.acceptFound({ view: 'found-good', ids })).ids).toEqual([offered[0].id]);
});
