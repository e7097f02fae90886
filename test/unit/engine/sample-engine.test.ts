import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { openSampleEngine } from '../../../main/engine/engine.ts';
import { sampleMailboxes } from '../../../main/engine/sample/sample-mail.ts';
import { belongsTo } from '../../../shared/views.ts';

let engine;
const list = (view, more = {}) =>
  engine.requests.list({ view, accountId: null, offset: 0, limit: 1000, ...more });
const inboxMail = sampleMailboxes(Date.now()).flatMap(({ messages }) =>
  messages.filter(({ folder }) => folder === 'INBOX'),
);

beforeAll(async () => {
  engine = await openSampleEngine();
  engine.watch();
  await vi.waitFor(async () => expect((await list('inbox')).total).toBe(inboxMail.length), {
    timeout: 60_000,
  });
  await engine.judgeAgain();
});
afterAll(() => engine.close());

test('the Inbox is newest first, spam least certain first, and the counts match the lists', async () => {
  const dates = (await list('inbox')).rows.map(({ receivedAt }) => receivedAt);
  expect(dates).toEqual(dates.toSorted((a, b) => b - a));
  const spam = (await list('spam')).rows;
  expect(spam.map(({ score }) => score)).toEqual(spam.map(({ score }) => score).toSorted((a, b) => a - b));
  const { counts, sample } = await engine.requests.overview();
  expect([sample, counts[0].spam + counts[1].spam]).toEqual([true, spam.flatMap(({ ids }) => ids).length]);
});

test('any page of a view is that stretch of its whole order', async () => {
  const query = fc.record({
    view: fc.constantFrom('inbox', 'found-spam', 'found-good'),
    accountId: fc.constantFrom(null, 1, 2),
  });
  await fc.assert(
    fc.asyncProperty(query, fc.nat(200), fc.nat(50), async (query, offset, limit) => {
      const ids = await engine.requests.listIds(query);
      const { total, rows } = await engine.requests.list({ ...query, offset, limit });
      expect([total, rows.map(({ id }) => id)]).toEqual([ids.length, ids.slice(offset, offset + limit)]);
    }),
    { seed: 5, numRuns: 50 },
  );
});

test('the open row is answered for apart, wherever it lies, and ticks outlast a search', async () => {
  const query = fc.record({
    view: fc.constantFrom('inbox', 'spam', 'found-spam'),
    search: fc.constantFrom(undefined, 'the'),
  });
  const everything = await engine.listAll(null);
  const property = fc.asyncProperty(
    query,
    fc.nat(60),
    fc.constantFrom(...everything),
    async ({ view, search }, offset, { id }) => {
      const { rows: whole } = await list(view, { search });
      const others = whole
        .map(({ ids }) => ids.filter((other) => other !== id))
        .filter(({ length }) => length);
      const index = whole.findIndex(({ ids }) => ids.includes(id));
      const answer = await list(view, { search, offset, limit: 30, open: [id] });
      expect(answer).toMatchObject({
        total: others.length,
        open: { row: { ids: [id] }, index: index < 0 ? null : index },
      });
      expect(answer.rows.map(({ ids }) => ids)).toEqual(others.slice(offset, offset + 30));
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 60 });

  const ticked = [(await list('inbox')).rows[0].id, everything.find(({ inJunk }) => inJunk).id];
  expect((await list('inbox', { ticked, search: 'xyzzy' })).ticked).toEqual(ticked);
  expect((await list('inbox', { ticked })).ticked).toEqual([ticked[0]]);
});

test('a group holds one account and one outcome of authentication, and any member finds its row', async () => {
  const groups = (await list('spam')).rows
    .map(({ ids }, index) => ({ ids, index }))
    .filter(({ ids }) => ids.length > 1);
  expect(groups.length).toBeGreaterThan(0);
  const all = new Map((await engine.listAll(null)).map((row) => [row.id, row]));
  for (const { ids, index } of groups) {
    expect(new Set(ids.map((id) => `${all.get(id).account} ${all.get(id).authentication}`)).size).toBe(1);
    expect(await engine.requests.locate({ view: 'spam', accountId: null, id: ids.at(-1) })).toBe(index);
  }
});

test('a group is new while any member is, and the samples offer no campaign for rescue', async () => {
  const campaign = async (view = 'spam') =>
    (await list(view, { accountId: 1 })).rows.filter(({ snippet }) => snippet.includes('customs fee'));
  const members = (await engine.listAll(1)).filter(
    ({ snippet, verdict }) => snippet.includes('customs fee') && verdict === 'spam',
  );
  expect(new Set(members.map(({ folder }) => folder))).toEqual(new Set(['INBOX', 'Junk']));
  expect(await campaign()).toMatchObject([{ fresh: true, ids: { length: members.length } }]);
  expect(await campaign('rescue')).toEqual([]);
  await engine.requests.markSpamReviewed({ accountId: null });
  expect(await campaign()).toMatchObject([{ fresh: false }]);
});

test('search finds every subject from any view, by any two of its Chinese characters, or by the start of a word', async () => {
  for (const { id, subject } of (await list('inbox')).rows) {
    const search =
      /\p{sc=Han}(\p{sc=Han}{2})/u.exec(subject)?.[1] ?? /\b[a-z]{3}/i.exec(subject)?.[0].toUpperCase() ?? '';
    expect(await engine.requests.listIds({ view: 'rescue', accountId: null, search })).toContain(id);
  }
  expect((await list('inbox', { search: 'nowhere-to-be-found' })).total).toBe(0);
});

test('whatever is typed into search is only text', async () => {
  const syntax = fc.constantFrom('"', '*', 'NOT', 'OR', 'NEAR(', 'words:', '^', '-', ' ', '\0', "'", '票');
  const typed = fc
    .array(fc.oneof(syntax, fc.string({ unit: 'binary', maxLength: 3 })))
    .map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(typed, async (search) => {
      expect((await list('inbox', { search, limit: 1 })).total).toBeLessThanOrEqual(inboxMail.length);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('all of Junk is in Spam or in Rescue, and Rescue holds just what may be good', async () => {
  const junk = (await engine.listAll(null)).filter(({ inJunk }) => inJunk);
  const listed = async (view) => new Set(await engine.requests.listIds({ view, accountId: null }));
  const [spam, rescue] = [await listed('spam'), await listed('rescue')];
  expect(junk.map(({ id }) => [rescue.has(id), spam.has(id)])).toEqual(
    junk.map((row) => [belongsTo('rescue', row), belongsTo('spam', row)]),
  );
});
