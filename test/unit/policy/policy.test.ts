import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { senderPatterns } from '../../../main/engine/policy/sender-patterns.ts';
import { decide } from '../../../main/engine/policy/verdicts.ts';
import { Database } from '../../../main/store/database.ts';
import { viewsIn } from '../../../main/store/views.ts';
import { belongsTo, MEMBERSHIPS } from '../../../shared/views.ts';

const verdict = fc.constantFrom('spam', 'unsure', 'good');

test.for([
  ['a@x.example,b@y.example', ['a@x.example', 'b@y.example']],
  ['mailto:A@x.example?subject=hello', ['a@x.example']],
  [
    '"Lee, Ann" <ann@x.example>; Bo <bo@y.example>，例子.中国',
    ['ann@x.example', 'bo@y.example', 'xn--fsqu00a.xn--fiqs8s'],
  ],
  ['*@x.example', ['x.example']],
])('the senders in %s', ([typed, patterns]) => expect(senderPatterns(typed)).toEqual(patterns));

test.for(['', 'no such thing', 'a@b@x.example', 'a@x.example, nonsense', 'http://x.example'])(
  '"%s" names no sender',
  (typed) => expect(() => senderPatterns(typed)).toThrow(/neither an address nor a domain/),
);

test('earned trust never junks mail, and never makes plain spam good', async () => {
  const judgement = fc.record({
    score: fc.double({ min: -2, max: 2, noNaN: true }),
    verdict,
    override: fc.constantFrom(null, 'known-sender'),
  });
  const standing = fc.constantFrom('correspondent', 'vouched-sender', 'own-thread');
  const property = fc.property(judgement, standing, (judged, standing) => {
    const under = (authentication) =>
      decide({ ruling: null, ruledBy: null, unreadable: false, standing, authentication }, judged).verdict;
    expect([under('pass'), under('none')]).not.toContain('spam');
    if (judged.verdict === 'spam') expect(under('pass')).toBe('unsure');
    if (under('none') === 'good') expect(under('pass')).toBe('good');
  });
  await fc.assert(property, { seed: 1 });
});

test('the store lists a message in just the views that it belongs to', async () => {
  const db = new Database(null);
  db.exec(`INSERT INTO accounts (address, server, login, moving) VALUES ('a@example.org', '{}', '{}', 1);
    INSERT INTO folders (accountId, path, role) VALUES (1, 'INBOX', 'inbox'), (1, 'Junk', 'junk'); PRAGMA foreign_keys = OFF`);
  const row = fc.record({ inJunk: fc.boolean(), verdict, score: fc.constantFrom(-1, 0, 1) });
  const property = fc.property(row, fc.constantFrom(...Object.keys(MEMBERSHIPS)), (message, view) => {
    db.exec('DELETE FROM messages');
    db.run(
      `INSERT INTO messages (targetId, verdict, score, category, accountId, contentId, folderId, size, flags, receivedAt, firstSeenAt,
         placedAt, backlog, pinned, authentication, groupKey) VALUES (?, ?, ?, '', 1, 1, 1, 0, 0, 0, 0, 0, 1, 0, 'none', 0)`,
      ...[message.inJunk ? 2 : 1, message.verdict, message.score],
    );
    expect(viewsIn(db).total({ view, accountId: null })).toBe(Number(belongsTo(view, message)));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  db.close();
});
