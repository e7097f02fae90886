import type { Observation } from '../../shared/observations.ts';
import { type Bit, type Database, IN_LIST, listOf } from './database.ts';

export type StoredObservation = Observation & { unreadable: Bit | null };

const SELECT = `SELECT o.*, c.unreadable, EXISTS (SELECT 1 FROM warnings w CROSS JOIN accounts a ON a.id = w.accountId
  WHERE w.contentId = o.contentId AND a.address = o.task) AS warned FROM observations o LEFT JOIN contents c ON c.id = o.contentId`;

/** What was seen to happen to messages. */
export function observationsIn(db: Database) {
  return {
    /** It is dated after the message's earlier ones, whatever the clock has done since. */
    add: (seen: Omit<Observation, 'id'>) =>
      db.insert(
        `INSERT INTO observations VALUES (NULL, @task, @fingerprint, @contentId, @kind, @lessonId,
           (SELECT max(@at, coalesce(max(at), 0)) FROM observations WHERE fingerprint = +@fingerprint AND task = +@task),
           @folderId, @fromId, @label, @flagsBefore, @flags, @verdict, @sender, @authentication, @receivedAt)`,
        seen,
      ),

    /** The observations of some messages, each message's oldest first. */
    of: (task: string, fingerprints: string[]) =>
      db.rows<StoredObservation>(
        `${SELECT} WHERE o.fingerprint ${IN_LIST} AND task = ? ORDER BY o.id`,
        listOf(fingerprints),
        task,
      ),

    find: (id: number) => db.row<StoredObservation>(`${SELECT} WHERE o.id = ?`, id),

    remove: (id: number) => db.run('DELETE FROM observations WHERE id = ?', id),

    /** Every message that has an observation or an example, by task. */
    everything: () =>
      db.rows<{ task: string; fingerprint: string }>(
        `SELECT task, fingerprint FROM (SELECT task, fingerprint, id FROM observations
           UNION ALL SELECT task, fingerprint, NULL FROM examples WHERE label IS NOT NULL OR ruling IS NOT NULL)
         GROUP BY task, fingerprint ORDER BY min(id)`,
      ),

    inLesson: (lessonId: number) =>
      db.column<string>('SELECT DISTINCT fingerprint FROM observations WHERE lessonId = ?', lessonId),

    inFolders: (folderIds: number[]) =>
      db.column<string>(
        `SELECT DISTINCT fingerprint FROM observations WHERE folderId ${IN_LIST} OR fromId ${IN_LIST}`,
        listOf(folderIds),
        listOf(folderIds),
      ),

    countFound: (folderId: number) =>
      db.count(
        `SELECT count(*) FROM lessons l CROSS JOIN observations o ON lessonId = l.id
         WHERE l.folderId = ? AND cause = 'found'`,
        folderId,
      ),

    /** Messages that this Mailsift last moved into a Junk folder, with nobody's word on them. */
    junkedUnasked: () =>
      db.rows<Pick<Observation, 'task' | 'fingerprint'>>(
        `SELECT task, fingerprint FROM observations o LEFT JOIN folders f ON f.id = folderId
         WHERE kind = 'placed' GROUP BY task, fingerprint
         HAVING max(o.id) AND (f.role IN ('junk', 'held') OR o.label IS 'spam')`,
      ),

    /** Hands a stand-in's observations to the message that has at last been fetched. */
    rename: (task: string, standIn: string, fingerprint: string, contentId: number) =>
      db.run(
        'UPDATE observations SET fingerprint = ?, contentId = ? WHERE fingerprint = ? AND task = ?',
        ...[fingerprint, contentId, standIn, task],
      ),

    forgetText: (task: string, fingerprint: string) =>
      db.run(
        'UPDATE observations SET contentId = NULL WHERE fingerprint = ? AND task = ?',
        fingerprint,
        task,
      ),
  };
}
