import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { DATABASE_FILE } from '../../main/engine/data-folder.ts';
import { openEngine } from '../../main/engine/engine.ts';
import { openStore } from '../../main/store/store.ts';
import { scratchFolder } from '../support/command-line.ts';
import { meaningsDerivedAfresh, storedMeanings } from '../support/meanings.ts';

const fixture = (name) => fileURLToPath(new URL(`../fixtures/released/${name}`, import.meta.url));
const RELEASED = JSON.parse(readFileSync(fixture('contents.json'), 'utf8'));
/** The release had also taken redirected@home.example, whose message lay in Sent, for the person's own. */
const SENDERS = [
  'desk@noisy.example allow',
  'friend@home.example sent',
  'marked-spam@writers.example distrust',
  'marked-twice@writers.example correction',
  'noisy.example block',
  'sender1@offers.example correction',
];

async function open(home) {
  const engine = await openEngine({ home, openBrowser: async () => {} });
  const store = openStore(join(home, DATABASE_FILE));
  onTestFinished(() => engine.close().then(store.close));
  const examples = () =>
    store.examples
      .after(0, 1000)
      .filter(({ label }) => label)
      .map(
        ({ contentId, label, source }) => `${store.contents.get(contentId).subject}: ${label} from ${source}`,
      )
      .sort();
  const senders = () =>
    store.senders
      .all()
      .flatMap(({ pattern, rule, earned }) => ((rule ?? earned) ? `${pattern} ${rule ?? earned}` : []))
      .sort();
  return { engine, store, examples, senders };
}

test('a database of format 2 opens whole, with its wrong own address mended and its marks still undoable', async () => {
  const home = scratchFolder();
  writeFileSync(join(home, DATABASE_FILE), gunzipSync(readFileSync(fixture('database-2.gz'))));
  const { engine, store, examples, senders } = await open(home);
  const { requests } = engine;
  const { entries } = await requests.activity({ accountId: null, offset: 0, limit: 99 });
  expect({
    examples: examples(),
    messages: (await engine.listAll(null))
      .map(({ folder, uid, subject }) => `${folder} ${uid} ${subject}`)
      .sort(),
    log: entries.map(({ cause, state, subject }) => `${cause} ${state} ${subject}`),
  }).toEqual(RELEASED);
  expect(senders()).toEqual([...SENDERS, 'trained1@example.org own']);
  expect(store.sent.withIds(['<sent-1@example.org>'])).toHaveLength(1);
  expect((await requests.overview()).settings.caution).toBe('eager');
  expect(await requests.folders({ accountId: 1 })).toContainEqual(
    expect.objectContaining({ path: 'Receipts', category: 'suggest' }),
  );
  const lessons = await requests.lessons({ accountId: null });
  expect(lessons.reduce((sum, { spam, good }) => sum + spam + good, 0)).toBe(RELEASED.examples.length);
  expect(storedMeanings(home)).toEqual(meaningsDerivedAfresh(home));

  await requests.undo({});
  await requests.undo({});
  expect(examples()).toEqual(
    expect.arrayContaining(['old spam marked good: spam from folder', 'marked twice: spam from correction']),
  );
});

test('an export of format 1 imports whole, and again adds nothing', async () => {
  const { engine, store, examples, senders } = await open(scratchFolder());
  expect(await engine.importData(fixture('export-1.gz'))).toMatchObject({
    examples: RELEASED.examples.length,
  });
  expect([examples(), senders()]).toEqual([RELEASED.examples, SENDERS]);
  expect([store.settings.get().caution, store.accounts.ownServers('trained1@example.org')]).toEqual([
    'eager',
    ['example.net'],
  ]);
  expect(store.sent.withIds(['<sent-1@example.org>'])).toHaveLength(1);
  expect(await engine.importData(fixture('export-1.gz'))).toMatchObject({ examples: 0 });
});
