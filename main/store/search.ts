import type { Database } from './database.ts';

/** Runs of the scripts that are written without spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+/gu;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const ACCENTS = /[\u0300-\u036f]/g;
const SEPARATORS = /[^\p{L}\p{N}\p{M}]+/gu;
const MAX_WORDS = 32;

/** Each character with the one after it, so that a word is found wherever in the run it starts. */
function pairsOf(run: string): string {
  const characters = [...run];
  return ` ${characters.map((character, at) => character + (characters[at + 1] ?? '')).join(' ')} `;
}

/** Text as words apart by spaces, without case or accents. */
function spaced(text: string): string {
  const plain = text.normalize('NFKD').replace(ACCENTS, '').normalize().toLowerCase();
  return plain.replaceAll('ς', 'σ').replace(SEPARATORS, ' ').replace(UNSPACED, pairsOf);
}

/** The index's own tokeniser does the same for ASCII, and sooner. */
const indexed = (text: string) => (BEYOND_ASCII.test(text) ? spaced(text) : text);

export function searchIn(db: Database) {
  return {
    /** The messages in which every typed word starts a word, ascending. Whatever is typed is literal text. */
    matches(typed: string): number[] {
      const words = spaced(typed).split(' ').filter(Boolean).slice(0, MAX_WORDS);
      if (words.length === 0) return [];
      const expression = words.map((word) => `"${word}"*`).join(' ');
      return db.json(
        'SELECT json_group_array(rowid) FROM (SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid)',
        expression,
      );
    },

    isBehind: () => db.count('SELECT (SELECT max(id) FROM messages) > indexedUpTo FROM searchProgress') > 0,

    /** Indexes the next few messages. */
    indexSome(limit: number): void {
      const rows = db.rows<{ id: number; words: string }>(
        `SELECT m.id, concat_ws(' ', fromName, fromAddress, subject, digest ->> 'text') AS words
         FROM messages m CROSS JOIN contents c ON c.id = contentId
         WHERE m.id > (SELECT indexedUpTo FROM searchProgress) ORDER BY m.id LIMIT ?`,
        limit,
      );
      for (const { id, words } of rows)
        db.run('INSERT INTO search (rowid, words) VALUES (?, ?)', id, indexed(words));
      db.run('UPDATE searchProgress SET indexedUpTo = max(indexedUpTo, ?)', rows.at(-1)?.id ?? 0);
    },

    /** Empties the index, so that no word of removed mail lingers in it. It is built again when needed. */
    clear: () =>
      db.exec(`INSERT INTO search (search) VALUES ('delete-all'); UPDATE searchProgress SET indexedUpTo = 0`),
  };
}
