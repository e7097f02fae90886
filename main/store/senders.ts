import type { SenderRule } from '../../shared/settings.ts';
import { type Database, IN_LIST, listOf } from './database.ts';

export const ALL_TASKS = '';

export interface StoredSender {
  task: string;
  pattern: string;
  /**
   * Beside the two kinds that the person sees: `distrust` after their mail was marked spam, `removed` for
   * trust that the person took away, and `own` for an address that the person writes from.
   */
  kind: SenderRule['kind'] | 'distrust' | 'removed' | 'own';
  origin: SenderRule['origin'];
  since: number;
}

export function sendersIn(db: Database) {
  return {
    find: (task: string, pattern: string) =>
      db.row<StoredSender>(
        'SELECT task, pattern, kind, origin, since FROM senders WHERE pattern = ? AND task = ?',
        pattern,
        task,
      ),

    all: () => db.rows<StoredSender>('SELECT task, pattern, kind, origin, since FROM senders'),

    byId: (id: number) => db.row<StoredSender>('SELECT * FROM senders WHERE id = ?', id),

    /** The rules of every task that have one of these patterns. */
    withPatterns: (patterns: string[]) =>
      db.rows<StoredSender>(
        `SELECT * FROM senders WHERE pattern ${IN_LIST} ORDER BY task DESC`,
        listOf(patterns),
      ),

    put: (sender: StoredSender) =>
      db.run(
        `INSERT INTO senders VALUES (NULL, @task, @pattern, @kind, @origin, @since)
         ON CONFLICT (pattern, task) DO UPDATE SET kind = @kind, origin = @origin, since = @since`,
        sender,
      ),

    remove: (task: string, pattern: string) =>
      db.run('DELETE FROM senders WHERE pattern = ? AND task = ?', pattern, task),

    rules: () =>
      db.rows<SenderRule>(
        `SELECT s.id, a.id AS accountId, pattern, kind, origin FROM senders s LEFT JOIN accounts a ON a.address = task
         WHERE kind IN ('allow', 'block') AND (task = '' OR a.id IS NOT NULL) ORDER BY origin != 'manual', pattern`,
      ),

    addSentId: (task: string, messageId: string) =>
      db.run('INSERT OR IGNORE INTO sentMessageIds VALUES (?, ?)', task, messageId),

    sentIds: (task: string) => db.column<string>('SELECT messageId FROM sentMessageIds WHERE task = ?', task),

    /** Which of these messages were sent, and by which task. */
    sentAmong: (messageIds: string[]) =>
      db.rows<{ task: string; messageId: string }>(
        `SELECT * FROM sentMessageIds WHERE messageId ${IN_LIST}`,
        listOf(messageIds),
      ),
  };
}
