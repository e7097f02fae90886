import type { Database } from './database.ts';
import { REPLACING_ACTIONS } from './replaced.ts';

const GONE_BEFORE = 'SELECT id FROM messages WHERE targetId IS NULL AND placedAt < ?';

/** Whether the account of an example or observation `x` still has a row for its message. */
const HAS_MESSAGE = `EXISTS (SELECT 1 FROM contents c CROSS JOIN messages m ON m.contentId = c.id
  CROSS JOIN accounts a ON a.id = m.accountId WHERE c.fingerprint = x.fingerprint AND a.address = x.task)`;

/** Keeps the database in proportion to the mail that is on the servers. */
export function upkeepIn(db: Database) {
  return {
    /** Gives the number of texts removed. */
    removeOrphans(): number {
      db.exec(`
        DELETE FROM lessons WHERE cause != 'role' AND open AND id NOT IN (SELECT lessonId FROM observations WHERE lessonId IS NOT NULL);
        DELETE FROM actions WHERE id NOT IN (SELECT actionId FROM entries UNION ALL ${REPLACING_ACTIONS})`);
      return db.run(`DELETE FROM contents WHERE id IN (
        SELECT id FROM contents EXCEPT SELECT contentId FROM messages EXCEPT SELECT contentId FROM examples
        EXCEPT SELECT contentId FROM observations EXCEPT SELECT contentId FROM categoryExamples)`);
    },

    /** Forgets the copies that left their server before `time`, and gives their number. */
    forgetGoneBefore(time: number): number {
      if (db.value(GONE_BEFORE, time) === undefined) return 0;
      db.run(`DELETE FROM search WHERE rowid IN (${GONE_BEFORE})`, time);
      return db.run(`DELETE FROM messages WHERE id IN (${GONE_BEFORE})`, time);
    },

    /** Takes the good mail that was deleted before `time` off the list of lost mail, and out of its category. */
    takeLostBefore(time: number): { task: string; fingerprint: string }[] {
      const lost = db.rows<{ task: string; fingerprint: string }>(
        `SELECT * FROM (SELECT address AS task, fingerprint FROM whereabouts CROSS JOIN accounts a ON a.id = accountId
           WHERE lostAt < ?) x WHERE NOT ${HAS_MESSAGE}`,
        time,
      );
      db.run(
        `DELETE FROM categoryExamples WHERE (contentId, folderId) IN (SELECT c.id, f.id FROM whereabouts w
           CROSS JOIN contents c USING (fingerprint) CROSS JOIN folders f ON f.accountId = w.accountId WHERE lostAt < ?)`,
        time,
      );
      db.run('DELETE FROM whereabouts WHERE lostAt < ?', time);
      return lost;
    },

    /**
     * Forgets what was seen of messages that are gone, where since `time` it has meant nothing, or only a weak
     * label whose text is forgotten. Gives the number of observations removed.
     */
    forgetIdleBefore(time: number): number {
      const removed = db.run(
        `DELETE FROM observations AS x WHERE at < @time AND NOT EXISTS
           (SELECT 1 FROM examples e WHERE (e.task, e.fingerprint) = (x.task, x.fingerprint) AND (changedAt >= @time
             OR ruling IS NOT NULL OR (e.label IS NOT NULL AND (e.contentId IS NOT NULL OR source NOT IN ('folder', 'kept')))))
         AND NOT ${HAS_MESSAGE} AND coalesce(lessonId, 0) NOT IN (SELECT id FROM lessons WHERE state = 'waiting')`,
        { time },
      );
      if (removed > 0) {
        db.run(`DELETE FROM examples AS e WHERE label IS NOT NULL AND NOT EXISTS
          (SELECT 1 FROM observations x WHERE (x.task, x.fingerprint) = (e.task, e.fingerprint))`);
      }
      return removed;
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
