import type { Database } from './database.ts';

const GONE_BEFORE = 'SELECT id FROM messages WHERE targetId IS NULL AND placedAt < ?';

/** Keeps the database in proportion to the mail that is on the servers. */
export function upkeepIn(db: Database) {
  const removeOrphans = () =>
    db.exec(`
      DELETE FROM actions WHERE id NOT IN (SELECT actionId FROM entries);
      DELETE FROM examples WHERE contentId IS NULL AND label IS NOT NULL AND source != 'import' AND NOT EXISTS
        (SELECT 1 FROM contents c CROSS JOIN messages m ON m.contentId = c.id WHERE c.fingerprint = examples.fingerprint);
      DELETE FROM contents WHERE id IN (
        SELECT id FROM contents EXCEPT SELECT contentId FROM messages
        EXCEPT SELECT contentId FROM examples EXCEPT SELECT contentId FROM categoryExamples)`);
  return {
    removeOrphans,

    /** Forgets mail that left its server before `time`, except what the model still learns from. */
    forgetGoneBefore(time: number): void {
      if (db.value(GONE_BEFORE, time) === undefined) return;
      db.transaction(() => {
        db.run(`DELETE FROM search WHERE rowid IN (${GONE_BEFORE})`, time);
        db.run(`DELETE FROM messages WHERE id IN (${GONE_BEFORE})`, time);
        removeOrphans();
      });
    },

    /** Rewrites the file, so that nothing deleted can be read from it. The copy is too large for memory. */
    scrub: () => {
      try {
        db.exec('PRAGMA temp_store = FILE; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
      } finally {
        db.exec('PRAGMA temp_store = MEMORY');
      }
    },

    health: () => ({
      format: db.count('PRAGMA user_version'),
      sound: db.value<string>('PRAGMA quick_check') === 'ok',
      bytes: db.count('PRAGMA page_count') * db.count('PRAGMA page_size'),
      messages: db.count('SELECT count(*) FROM messages WHERE targetId IS NOT NULL'),
      examples: db.count('SELECT count(*) FROM examples WHERE label IS NOT NULL AND contentId IS NOT NULL'),
    }),
  };
}
