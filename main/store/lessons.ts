import type { Lesson, LessonCause, LessonMessage, LessonState } from '../../shared/lessons.ts';
import type { Label } from '../../shared/mail.ts';
import { Problem } from '../../shared/problem.ts';
import { type Bit, type Database, IN_LIST, listOf } from './database.ts';

export interface StoredLesson {
  id: number;
  task: string;
  cause: LessonCause;
  folderId: number | null;
  at: number;
  state: LessonState;
  open: Bit;
  label: Label | null;
  toSpam: number;
  toGood: number;
}

type Heading = Pick<StoredLesson, 'task' | 'cause' | 'folderId'>;

const GIVEN = `FROM observations o CROSS JOIN examples e ON (e.task, e.fingerprint) = (o.task, o.fingerprint)
  AND e.observationId = o.id AND e.label IS NOT NULL`;

export function lessonsIn(db: Database) {
  return {
    get(id: number): StoredLesson {
      const lesson = db.row<StoredLesson>('SELECT * FROM lessons WHERE id = ?', id);
      if (!lesson) throw new Problem('not-found/lesson', { id });
      return lesson;
    },

    add: ({ task, cause, folderId }: Heading, at: number, open = false) =>
      db.insert(
        'INSERT INTO lessons (task, cause, folderId, at, open) VALUES (?, ?, ?, ?, ?)',
        ...[task, cause, folderId, at, Number(open)],
      ),

    /** The lesson that more of the same cause may join, if one was begun in this period. */
    open: ({ task, cause, folderId }: Heading, from: number, to: number) =>
      db.value<number>(
        `SELECT id FROM lessons WHERE open AND task = ? AND cause = ? AND at BETWEEN ? AND ? AND folderId IS ?
           AND state != 'forgotten' ORDER BY id DESC`,
        ...[task, cause, from, to, folderId],
      ),

    update: (id: number, change: Partial<StoredLesson>) => db.update('lessons', id, change),

    statesOf: (ids: (number | null)[]) =>
      new Map<number | null, LessonState>(
        db.json(
          `SELECT json_group_array(json_array(id, state)) FROM lessons WHERE id ${IN_LIST}`,
          listOf(ids),
        ),
      ),

    /** Newest first, with the examples that each gives now. */
    all: (task: string | null) =>
      db.rows<Lesson>(
        `SELECT l.id, l.task, cause, f.path AS folder, l.at, state, coalesce(spam, 0) AS spam, coalesce(good, 0) AS good
         FROM lessons l LEFT JOIN folders f ON f.id = l.folderId LEFT JOIN
           (SELECT lessonId, sum(e.label = 'spam') AS spam, sum(e.label = 'good') AS good ${GIVEN} GROUP BY lessonId) ON lessonId = l.id
         WHERE @task IS NULL OR l.task = @task ORDER BY l.at DESC, l.id DESC`,
        { task },
      ),

    given: (id: number) =>
      db.rows<{ fingerprint: string; label: Label }>(
        `SELECT e.fingerprint, e.label ${GIVEN} WHERE lessonId = ?`,
        id,
      ),

    /** What is still known of some messages, newest first. */
    headings: (task: string, fingerprints: string[]) =>
      db.rows<Omit<LessonMessage, 'label'> & { fingerprint: string }>(
        `SELECT o.fingerprint, coalesce(fromAddress, max(sender)) AS fromAddress, subject, min(receivedAt) AS receivedAt
         FROM observations o LEFT JOIN contents c ON c.fingerprint = o.fingerprint
         WHERE o.fingerprint ${IN_LIST} AND task = ? GROUP BY o.fingerprint ORDER BY 4 DESC, min(o.id) DESC`,
        listOf(fingerprints),
        task,
      ),

    waiting: (task: string) =>
      db.rows<StoredLesson>(
        `SELECT * FROM lessons l WHERE state = 'waiting' AND task = ?
           AND (cause = 'role' OR EXISTS (SELECT 1 FROM observations WHERE lessonId = l.id))`,
        task,
      ),

    /** Withdraws the questions about a folder. */
    removeQuestions: (folderId: number) =>
      db.run(`DELETE FROM lessons WHERE cause = 'role' AND folderId = ?`, folderId),
  };
}
