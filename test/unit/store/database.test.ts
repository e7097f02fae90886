import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '../../../main/store/database.ts';
import { MIGRATIONS } from '../../../main/store/migrations/index.ts';
import { viewsIn } from '../../../main/store/views.ts';
import { scratchFolder } from '../../support/command-line.ts';

function olderDatabase() {
  const path = join(scratchFolder(), 'mailsift.db');
  const db = new Database(path);
  db.run(`INSERT INTO settings VALUES ('theme', '"dark"')`);
  db.close();
  return path;
}

test('a later migration runs once, in WAL mode, and keeps what was stored', () => {
  const path = olderDatabase();
  const later = [...MIGRATIONS, 'CREATE TABLE added (x INTEGER); INSERT INTO added VALUES (1)'];
  new Database(path, later).close();
  const db = new Database(path, later);
  expect([db.value('PRAGMA user_version'), db.value('PRAGMA journal_mode')]).toEqual([later.length, 'wal']);
  expect([db.column('SELECT x FROM added'), db.column('SELECT value FROM settings')]).toEqual([
    [1],
    ['"dark"'],
  ]);
  db.close();
  expect(() => new Database(path)).toThrow(/newer Mailsift/);
});

test('a migration that fails changes nothing', () => {
  const path = olderDatabase();
  expect(() => new Database(path, [...MIGRATIONS, 'DELETE FROM settings; SELECT * FROM absent'])).toThrow(
    /absent/,
  );
  const db = new Database(path);
  expect(db.count('SELECT count(*) FROM settings')).toBe(1);
  db.close();
});

test('a database of format 1 opens whole, with its spam in order', () => {
  const path = join(scratchFolder(), 'mailsift.db');
  const everything = (db) =>
    ['accounts', 'folders', 'contents', 'messages'].map((table) => db.rows(`SELECT * FROM ${table}`));
  const old = new Database(path, MIGRATIONS.slice(0, 1));
  old.exec(`INSERT INTO accounts (address, server, login, moving) VALUES ('ann@example.org', '{}', '{}', 1);
    INSERT INTO folders (accountId, path, role) VALUES (1, 'INBOX', 'inbox'), (1, 'Junk', 'junk');
    INSERT INTO contents VALUES (1, 'f', 0, '', '', '[]', '', '', '', NULL, '{}')`);
  for (const row of [
    [2, 'spam', 'correction', -1],
    [1, 'spam', 'model', 0.9],
    [1, 'unsure', 'model', 0.1],
    [2, 'spam', 'model', 0.5],
    [2, 'unsure', 'model', 0.2],
    [2, 'good', 'model', -1],
  ]) {
    old.run(
      `INSERT INTO messages (targetId, verdict, basis, score, accountId, contentId, folderId, size, flags, receivedAt,
         firstSeenAt, placedAt, backlog, pinned, authentication, groupKey) VALUES (?, ?, ?, ?, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 'none', 0)`,
      ...row,
    );
  }
  const stored = everything(old);
  old.close();

  const db = new Database(path);
  expect(everything(db)).toMatchObject(stored);
  const spam = { view: 'spam', accountId: null };
  expect([viewsIn(db).order(spam), viewsIn(db).total(spam)]).toEqual([[[5, 4, 2, 1]], 4]);
  db.close();
});
