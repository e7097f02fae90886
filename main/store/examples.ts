import type { Authentication, Label, LabelSource } from '../../shared/mail.ts';
import type { Database } from './database.ts';

export interface StoredExample {
  task: string;
  fingerprint: string;
  contentId: number | null;
  label: Label | null;
  source: LabelSource;
  authentication: Authentication;
  receivedAt: number;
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
    state: () => db.row('SELECT * FROM learning') as { generation: string; revision: number },

    /** Disowns every saved model, so that each process learns again from the examples. */
    newGeneration: () => db.run('UPDATE learning SET generation = lower(hex(randomblob(8)))'),

    find: (task: string, fingerprint: string) =>
      db.row<StoredExample>('SELECT * FROM examples WHERE task = ? AND fingerprint = ?', task, fingerprint),

    put({ task, fingerprint, contentId, label, source, authentication, receivedAt }: StoredExample): void {
      db.run('UPDATE learning SET revision = revision + 1');
      db.run(
        'INSERT OR REPLACE INTO examples VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT revision FROM learning))',
        ...[task, fingerprint, contentId, label, source, authentication, receivedAt],
      );
    },

    after: (revision: number, limit: number, upTo = Infinity) =>
      db.rows<ExampleRevision>(
        `SELECT e.*, c.digest FROM examples e LEFT JOIN contents c ON c.id = contentId
         WHERE revision > ? AND revision <= ? ORDER BY revision LIMIT ?`,
        revision,
        upTo,
        limit,
      ),

    /** Lets go of the text of an example that the model no longer uses. A person's own rulings stay whole. */
    drop: (task: string, fingerprint: string, asOfRevision: number) =>
      db.run(
        `UPDATE examples SET contentId = NULL WHERE task = ? AND fingerprint = ? AND revision <= ?
           AND source NOT IN ('correction', 'client')`,
        task,
        fingerprint,
        asOfRevision,
      ),

    count: (task: string, label: Label, source: LabelSource) =>
      db.count(
        'SELECT count(*) FROM examples WHERE task = ? AND label = ? AND source = ?',
        task,
        label,
        source,
      ),

    /** Tasks that have examples, the one with most first. */
    tasks: () =>
      db.column<string>(
        'SELECT task FROM examples WHERE label IS NOT NULL GROUP BY task ORDER BY count(*) DESC, task',
      ),

    /** Domains that a task's good mail comes from, the commonest first. */
    goodDomains: (task: string, limit: number) =>
      db.column<string>(
        `SELECT substr(fromAddress, instr(fromAddress, '@') + 1) AS domain FROM examples JOIN contents c ON c.id = contentId
         WHERE task = ? AND label = 'good' AND authentication != 'fail' GROUP BY domain HAVING count(*) >= 2
         ORDER BY count(*) DESC LIMIT ?`,
        task,
        limit,
      ),

    addToCategory: (folderId: number, contentId: number, authentication: Authentication) =>
      db.run(
        'INSERT OR IGNORE INTO categoryExamples VALUES (NULL, ?, ?, ?)',
        folderId,
        contentId,
        authentication,
      ),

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
        `SELECT address AS task, count(*) || ':' || max(x.id) AS version FROM categoryExamples x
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
