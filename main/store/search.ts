import type { Database } from './database.ts';

/** Scripts written without spaces. Each character is indexed as a word, so a phrase finds any run of them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const MAX_TERMS = 16;

const spaced = (text: string) => text.normalize('NFKC').replace(UNSPACED, ' $& ');

/** An FTS5 query in which everything typed is literal text. Null when there is nothing to look for. */
export function matchExpression(typed: string): string | null {
  const terms = typed.split(/\s+/).map((term) => spaced(term).match(/[\p{L}\p{N}\p{M}]+/gu));
  const phrases = terms.flatMap((words) => (words ? [`"${words.join(' ')}"*`] : []));
  return phrases.length > 0 ? phrases.slice(0, MAX_TERMS).join(' ') : null;
}

export function searchIn(db: Database) {
  const behind = () =>
    db.count('SELECT (SELECT max(id) FROM messages) > indexedUpTo FROM searchProgress') > 0;
  return {
    /** Indexes the next few messages. False once there are none left. */
    indexSome: (limit: number): boolean =>
      behind() &&
      db.transaction(() => {
        const rows = db.rows<{ id: number; words: string }>(
          `SELECT m.id, concat_ws(' ', fromName, fromAddress, subject, digest ->> 'text') AS words
           FROM messages m CROSS JOIN contents c ON c.id = contentId
           WHERE m.id > (SELECT indexedUpTo FROM searchProgress) ORDER BY m.id LIMIT ?`,
          limit,
        );
        for (const { id, words } of rows)
          db.run('INSERT INTO search (rowid, words) VALUES (?, ?)', id, spaced(words));
        db.run('UPDATE searchProgress SET indexedUpTo = max(indexedUpTo, ?)', rows.at(-1)?.id ?? 0);
        return rows.length > 0;
      }),

    /** Empties the index, so that no word of removed mail lingers in it. It is built again when needed. */
    clear: () =>
      db.exec(`INSERT INTO search (search) VALUES ('delete-all'); UPDATE searchProgress SET indexedUpTo = 0`),
  };
}
