import type { Kind } from '../../shared/kinds.ts';
import type { LessonState } from '../../shared/lessons.ts';
import type { Database } from './database.ts';
import type { KindCorrection } from './kinds.ts';
import type { StoredSender } from './senders.ts';

/** The actions that changed a lesson, a sender's rule or a kind, and have not been undone. */
export const REPLACING_ACTIONS =
  'SELECT actionId FROM replacedLessons UNION ALL SELECT actionId FROM replacedRules UNION ALL SELECT actionId FROM replacedKinds';

type ReplacedKind = Omit<KindCorrection, 'kind'> & { kind: Kind | null };

/** The choices that an action replaced, which its undo takes and puts back. */
export function replacedIn(db: Database) {
  return {
    noteLesson: (actionId: number, lessonId: number, state: LessonState) =>
      db.run('INSERT INTO replacedLessons VALUES (?, ?, ?)', actionId, lessonId, state),

    takeLessons: (actionId: number) =>
      db.rows<{ lessonId: number; state: LessonState }>(
        'DELETE FROM replacedLessons WHERE actionId = ? RETURNING lessonId, state',
        actionId,
      ),

    noteKind: (actionId: number, replaced: ReplacedKind) =>
      db.run('INSERT OR IGNORE INTO replacedKinds VALUES (@actionId, @task, @sender, @about, @kind)', {
        actionId,
        ...replaced,
      }),

    takeKinds: (actionId: number) =>
      db.rows<ReplacedKind>(
        'DELETE FROM replacedKinds WHERE actionId = ? RETURNING task, sender, about, kind',
        actionId,
      ),

    /** Call it before the change. Only an action's first note of a record counts. */
    noteRule: (actionId: number, task: string, pattern: string) =>
      db.run(
        `INSERT OR IGNORE INTO replacedRules
         SELECT @actionId, @task, @pattern, rule, coalesce(ruledAt, 0), coalesce(clearedAt, 0), coalesce(disowned, 0)
         FROM (SELECT 1) LEFT JOIN senders ON task = @task AND pattern = @pattern`,
        { actionId, task, pattern },
      ),

    takeRules: (actionId: number) =>
      db.rows<Omit<StoredSender, 'id' | 'earned'>>(
        'DELETE FROM replacedRules WHERE actionId = ? RETURNING task, pattern, rule, ruledAt, clearedAt, disowned',
        actionId,
      ),
  };
}
