import type { Authentication, Label, LabelSource } from '../../shared/mail.ts';
import { type Database, IN_LIST, listOf } from './database.ts';

export interface StoredExample {
  task: string;
  fingerprint: string;
  contentId: number | null;
  label: Label | null;
  source: LabelSource;
  authentication: Authentication;
  receivedAt: number;
  /** The observation that the label rests on. */
  observationId: number | null;
  /** The person's word on the message, and where it was given. */
  ruling: Label | null;
  ruledBy: LabelSource | null;
  /** When what the model learns from it last changed. */
  changedAt: number;
}

interface Progress {
  generation: string;
  revision: number;
  /** The revision at which all mail was last judged. */
  judgedAtRevision: number;
  /** The version of the policy that the stored meanings follow. */
  derivedBy: number;
  computer: string;
}

export interface ExampleRevision extends StoredExample {
  revision: number;
  digest: string | null;
}

interface StoredCategoryExample {
  key: string;
  digest: string;
  authentication: Authentication;
  category: string | null;
}

export function examplesIn(db: Database) {
  return {
    state: () => db.row('SELECT * FROM learning') as Progress,

    setState: (change: Pick<Partial<Progress>, 'judgedAtRevision' | 'derivedBy'>) =>
      db.run(
        'UPDATE learning SET judgedAtRevision = coalesce(?, judgedAtRevision), derivedBy = coalesce(?, derivedBy)',
        ...[change.judgedAtRevision ?? null, change.derivedBy ?? null],
      ),

    /** Disowns every saved model, so that each process learns again from the examples. */
    newGeneration: () => db.run('UPDATE learning SET generation = lower(hex(randomblob(8)))'),

    find: (task: string, fingerprint: string) =>
      db.row<StoredExample>('SELECT * FROM examples WHERE task = ? AND fingerprint = ?', task, fingerprint),

    among: (task: string, fingerprints: string[]) =>
      db.rows<StoredExample>(
        `SELECT * FROM examples WHERE task = ? AND fingerprint ${IN_LIST}`,
        task,
        listOf(fingerprints),
      ),

    /** Stores what the model must learn anew. */
    put(example: StoredExample): void {
      db.run('UPDATE learning SET revision = revision + 1');
      db.run(
        `INSERT OR REPLACE INTO examples VALUES (@task, @fingerprint, @contentId, @label, @source, @authentication,
           @receivedAt, (SELECT revision FROM learning), @observationId, @ruling, @ruledBy, @changedAt)`,
        example,
      );
    },

    /** Stores the rest, which is nothing to the model. */
    annotate: (example: StoredExample) =>
      db.run(
        `UPDATE examples SET observationId = @observationId, ruling = @ruling, ruledBy = @ruledBy
         WHERE task = @task AND fingerprint = @fingerprint`,
        example,
      ),

    after: (revision: number, limit: number, upTo = Infinity) =>
      db.rows<ExampleRevision>(
        `SELECT e.*, c.digest FROM examples e LEFT JOIN contents c ON c.id = contentId
         WHERE revision > ? AND revision <= ? ORDER BY revision LIMIT ?`,
        revision,
        upTo,
        limit,
      ),

    /** Lets go of the text of an example that the model no longer uses. Says whether it was still that one. */
    drop: (task: string, fingerprint: string, asOfRevision: number) =>
      db.run(
        'UPDATE examples SET contentId = NULL WHERE task = ? AND fingerprint = ? AND revision <= ?',
        task,
        fingerprint,
        asOfRevision,
      ) > 0,

    count: (task: string, label: Label) =>
      db.count(
        'SELECT count(*) FROM examples WHERE task = ? AND label = ? AND contentId IS NOT NULL',
        task,
        label,
      ),

    /** The examples whose labels rest on what a folder stands for. */
    restingOn: (folderId: number, label: Label) =>
      db.column<string>(
        `SELECT e.fingerprint FROM examples e CROSS JOIN observations o ON o.id = observationId
         WHERE e.label = @label AND e.contentId IS NOT NULL AND (o.folderId = @folderId OR (o.fromId = @folderId AND kind = 'moved'))`,
        { folderId, label },
      ),

    /** Tasks that have examples, the one with most first. */
    tasks: () =>
      db.column<string>(
        'SELECT task FROM examples WHERE label IS NOT NULL GROUP BY task ORDER BY count(*) DESC, task',
      ),

    addToCategory: (folderId: number, contentId: number, authentication: Authentication) =>
      db.run(
        'INSERT OR IGNORE INTO categoryExamples VALUES (NULL, ?, ?, ?)',
        folderId,
        contentId,
        authentication,
      ),

    countInCategory: (folderId: number) =>
      db.count('SELECT count(*) FROM categoryExamples WHERE folderId = ?', folderId),

    trimCategory: (folderId: number, keep: number) =>
      db.run(
        `DELETE FROM categoryExamples WHERE id IN
           (SELECT id FROM categoryExamples WHERE folderId = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
        folderId,
        keep,
      ),

    /** For each task that has category examples, a value that changes when they do. */
    categoryVersions: () =>
      db.rows<{ task: string; version: string }>(
        `SELECT address AS task, concat_ws(':', count(*), max(x.id), group_concat(DISTINCT path)) AS version FROM categoryExamples x
         CROSS JOIN folders f ON f.id = folderId CROSS JOIN accounts a ON a.id = accountId GROUP BY address`,
      ),

    /** Mail in the category folders, and recent good mail in none. */
    forCategories: (task: string, uncategorised: number) =>
      db.rows<StoredCategoryExample>(
        `SELECT fingerprint AS key, digest, authentication, path AS category FROM categoryExamples
         CROSS JOIN folders f ON f.id = folderId CROSS JOIN accounts a ON a.id = accountId
         CROSS JOIN contents c ON c.id = contentId WHERE address = @task
         UNION ALL
         SELECT c.fingerprint, digest, authentication, NULL FROM (
           SELECT contentId, authentication FROM examples WHERE task = @task AND label = 'good'
           AND contentId NOT IN (SELECT contentId FROM categoryExamples) AND contentId IS NOT NULL
           ORDER BY receivedAt DESC LIMIT @uncategorised) CROSS JOIN contents c ON c.id = contentId`,
        { task, uncategorised },
      ),
  };
}
