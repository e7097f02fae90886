import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BulkWriter } from '../../../main/engine/workers/writing/bulk-writer.ts';
import { contentOf } from '../../../main/store/contents.ts';
import { openStore } from '../../../main/store/store.ts';
import { unreadableMail } from '../../../main/mail/unreadable.ts';
import { scratchFolder } from '../../support/command-line.ts';

const MEGABYTE = 1024 * 1024;
const { summary } = unreadableMail();

function open(change = {}) {
  const store = openStore(join(scratchFolder(), 'mailsift.db'));
  const bulk = new BulkWriter({ ...store, ...change });
  onTestFinished(() => bulk.close().then(store.close));
  const addMegabyte = (name) =>
    bulk.write(() => store.contents.add(contentOf(`${name}`, { summary, digest: 'x'.repeat(MEGABYTE) })));
  return { store, bulk, addMegabyte };
}

test('the worker keeps the log shorter than SQLite by itself would, and writes keep their order', async () => {
  const { store, addMegabyte } = open();
  const ids = await Promise.all(Array.from({ length: 60 }, (_, place) => addMegabyte(place)));
  expect(ids).toEqual(ids.map((_, place) => place + 1));
  expect(statSync(`${store.path}-wal`).size).toBeLessThan(28 * MEGABYTE);
  expect(store.upkeep.health().sound).toBe(true);
});

test('without its worker, writing goes on and the log is still copied', async () => {
  const { store, addMegabyte } = open({ path: join(scratchFolder(), 'absent.db') });
  for (let place = 0; place < 60; place++) await addMegabyte(place);
  expect(statSync(store.path).size).toBeGreaterThan(40 * MEGABYTE);
});

test('a write that fails is taken back, and holds up no other', async () => {
  const { store, bulk, addMegabyte } = open();
  const failing = bulk.write(() => {
    store.contents.add(contentOf('taken back', { summary, digest: '' }));
    throw new Error('Broken');
  });
  await Promise.all([expect(failing).rejects.toThrow('Broken'), addMegabyte('kept')]);
  expect([store.contents.find('taken back'), store.contents.find('kept')]).toEqual([undefined, 1]);
});

test('the log is emptied for a removal even while a checkpoint is under way', async () => {
  const { store, bulk, addMegabyte } = open();
  while (store.loggedPages() <= 3000) await addMegabyte(store.loggedPages());
  await Promise.all([addMegabyte('last'), bulk.scrub()]);
  expect(statSync(`${store.path}-wal`).size).toBe(0);
});
