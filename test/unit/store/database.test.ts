import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '../../../main/store/database.ts';
import { MIGRATIONS } from '../../../main/store/migrations/index.ts';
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
