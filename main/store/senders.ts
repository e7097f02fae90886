import type { Label, LabelSource } from '../../shared/mail.ts';
import type { Observation } from '../../shared/observations.ts';
import type { SenderRule } from '../../shared/settings.ts';
import { type Bit, type Database, IN_LIST, listOf } from './database.ts';

export const ALL_TASKS = '';

export interface StoredSender {
  id: number;
  task: string;
  pattern: string;
  rule: SenderRule['kind'] | null;
  ruledAt: number;
  clearedAt: number;
  disowned: Bit;
  earned: 'own' | 'sent' | 'correction' | 'distrust' | null;
}

type Word = Pick<Observation, 'at' | 'authentication' | 'verdict'> & { label: Label; source: LabelSource };

export function sendersIn(db: Database) {
  const find = (task: string, pattern: string) =>
    db.row<StoredSender>('SELECT * FROM senders WHERE pattern = ? AND task = ?', pattern, task);
  return {
    find,

    all: () => db.rows<StoredSender>('SELECT * FROM senders ORDER BY rule IS NULL, pattern, task'),

    /** Differs whenever any record's rule or trust does. */
    version: () =>
      db.value<string | null>(
        `SELECT group_concat(id || coalesce(rule, '') || coalesce(earned, '')) FROM senders`,
      ) ?? '',

    byId: (id: number) => db.row<StoredSender>('SELECT * FROM senders WHERE id = ?', id),

    /** The records of every task that have one of these patterns. */
    withPatterns: (patterns: string[]) =>
      db.rows<StoredSender>(
        `SELECT * FROM senders WHERE pattern ${IN_LIST} ORDER BY task DESC`,
        listOf(patterns),
      ),

    /** A record that comes to say nothing is removed. */
    update(
      task: string,
      pattern: string,
      change: Partial<Omit<StoredSender, 'id' | 'task' | 'pattern'>>,
    ): void {
      const id =
        find(task, pattern)?.id ??
        db.insert('INSERT INTO senders (task, pattern) VALUES (?, ?)', task, pattern);
      db.update('senders', id, change);
      db.run(
        'DELETE FROM senders WHERE id = ? AND rule IS NULL AND earned IS NULL AND clearedAt = 0 AND NOT disowned',
        id,
      );
    },

    /** Every address that anything is known of, by task. */
    known: () =>
      db.rows<{ task: string; address: string }>(
        `SELECT task, pattern AS address FROM senders WHERE task != '' UNION SELECT address, address FROM accounts
         UNION SELECT task, recipient FROM sentMail UNION SELECT task, author FROM sentMail
         UNION SELECT task, sender FROM observations WHERE sender != ''`,
      ),

    /** Those senders of some messages who have a record. */
    recordedAmong: (task: string, fingerprints: string[]) =>
      db.column<string>(
        `SELECT DISTINCT pattern FROM contents CROSS JOIN senders ON pattern = fromAddress AND task = ? WHERE fingerprint ${IN_LIST}`,
        task,
        listOf(fingerprints),
      ),

    /** The marks and moves that give a sender's mail its labels. */
    wordsOn: (task: string, address: string) =>
      db.rows<Word>(
        `SELECT e.label, e.source, o.at, o.authentication, o.verdict FROM observations o INDEXED BY observationsBySender
         CROSS JOIN examples e ON (e.task, e.fingerprint) = (o.task, o.fingerprint) CROSS JOIN lessons l ON l.id = lessonId
         WHERE sender = ? AND sender != '' AND o.task = ? AND e.source IN ('correction', 'client') AND e.label IS NOT NULL
           AND (e.observationId = o.id OR (kind = 'marked' AND o.label = e.label AND state IN ('learnt', 'confirmed')))
         ORDER BY o.id`,
        address,
        task,
      ),

    hasGoodExamples: (task: string, address: string) =>
      db.count(
        `SELECT EXISTS (SELECT 1 FROM contents c CROSS JOIN examples e ON e.task = ? AND e.fingerprint = c.fingerprint
           WHERE fromAddress = ? AND label = 'good')`,
        task,
        address,
      ) > 0,
  };
}
