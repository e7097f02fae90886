import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { searchPage } from '../../../main/engine/api/review/search-indexer.ts';
import { Database } from '../../../main/store/database.ts';
import { searchIn } from '../../../main/store/search.ts';

/** Indexes one message for each text, and gives a function that gives the texts that a search finds. */
function indexOf(texts) {
  const db = new Database(null);
  onTestFinished(() => db.close());
  db.exec('PRAGMA foreign_keys = OFF');
  texts.forEach((text, id) => {
    db.run(
      `INSERT INTO contents (id, fingerprint, digest, unreadable, fromAddress, refs, claims, fromName, subject, snippet)
       VALUES (?, ?, ?, 0, '', '', '', '', '', '')`,
      id + 1,
      `${id}`,
      JSON.stringify({ text }),
    );
    db.run(
      `INSERT INTO messages (accountId, contentId, folderId, size, flags, receivedAt, firstSeenAt, placedAt, backlog,
         pinned, authentication, groupKey) VALUES (1, ?, 1, 0, 0, 0, 0, 0, 0, 0, 'none', 0)`,
      id + 1,
    );
  });
  const search = searchIn(db);
  search.indexSome(texts.length);
  return (typed) => search.matches(typed).map((id) => texts[id - 1]);
}

const TEXTS = [
  'Café RÉSUMÉ',
  'ann_lee@example.org',
  '请查收Q3会议纪要',
  '议会',
  'ΟΔΟΣΤΡΩΜΑ',
  'Ｆｕｌｌ—width',
  'नमस्ते दुनिया',
  'Order WC88141.',
  '单号SF1029384756已发出',
];

test.each([
  ['cafe resu', [0]],
  ['CAFÉ', [0]],
  ['ann_lee@exam', [1]],
  ['xample', []],
  ['会议', [2]],
  ['会议纪要', [2]],
  ['会议要', []],
  ['要', [2]],
  ['会', [2, 3]],
  ['收q3', [2]],
  ['οδοσ', [4]],
  ['ΟΔΟΣ', [4]],
  ['full w', [5]],
  ['नमस्', [6]],
  ['88141', [7]],
  ['wc881', [7]],
  ['141', [7]],
  ['88142', []],
  ['9384', [8]],
  ['单号 4756', [8]],
  ['" * -', []],
])('searching for %s', (typed, places) => {
  expect(indexOf(TEXTS)(typed)).toEqual(places.map((place) => TEXTS[place]));
});

test('any text with a word in it is found by itself', () => {
  const word = fc.string({
    unit: fc.oneof(fc.string({ unit: 'grapheme', maxLength: 1 }), fc.constantFrom(...'会议 a"*')),
  });
  const texts = Array.from(fc.sample(word, { numRuns: 300, seed: 1 }), (text) => `${text} end`);
  const find = indexOf(texts);
  for (const text of texts) expect(find(text)).toContain(text);
});

test('while mail is being indexed a search waits for its first finds, gives them and asks to be asked again', async () => {
  const totals = [0, 3];
  const lists = { page: () => ({ total: totals.shift(), rows: [] }) };
  const changed = vi.fn();
  expect((await searchPage({}, lists, { catchUp: () => new Promise(() => {}) }, changed)).total).toBe(3);
  expect(changed).toHaveBeenCalledOnce();
});
