import type { Database } from './database.ts';

/** Runs of the scripts that are written without spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+/gu;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const ACCENTS = /[\u0300-\u036f]/g;
const SEPARATORS = /[^\p{L}\p{N}\p{M}]+/gu;
const MAX_WORDS = 32;
/** An order, parcel or invoice number: a word of moderate length with a run of digits in it. */
const CODE = /(?<![a-z\d])(?=[a-z\d]{0,27}\d{3})[a-z\d]{4,30}(?![a-z\d])/gi;
const SHORTEST_ENDING = 3;
const MAX_CODES = 40;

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

/** The index finds only the start of a word, so a code is also entered from each of its later characters on. */
function endingsOfCodes(text: string): string[] {
  if (!/\d{3}/.test(text)) return [];
  return [...new Set(text.match(CODE))]
    .slice(0, MAX_CODES)
    .flatMap((code) => Array.from({ length: code.length - SHORTEST_ENDING }, (_, at) => code.slice(at + 1)));
}

function indexed(text: string): string {
  // The index's own tokeniser does the same for ASCII, and sooner.
  const words = BEYOND_ASCII.test(text) ? spaced(text) : text;
  return [words, ...endingsOfCodes(words)].join(' ');
}

export function searchIn(db: Database) {
  return {
    /** What a search looks through: the Inbox and Junk of one account, or with null of all, newest first. */
    scope: (accountId: number | null): number[] =>
      db.json(
        `SELECT json_group_array(id) FROM (SELECT id FROM messages INDEXED BY messagesByDate
           WHERE targetId IN (SELECT id FROM folders WHERE role IN ('inbox', 'junk', 'unsure') AND accountId = coalesce(?, accountId))
           ORDER BY receivedAt DESC, id DESC)`,
        accountId,
      ),

    /** An address's mail in any folder, newest first. */
    fromSender: (accountId: number | null, address: string) =>
      db.column<number>(
        `SELECT m.id FROM contents c CROSS JOIN messages m ON m.contentId = c.id
         WHERE fromAddress = ? AND accountId = coalesce(?, accountId) AND targetId IS NOT NULL ORDER BY receivedAt DESC, m.id DESC`,
        ...[address, accountId],
      ),

    /** The messages in which every typed word starts a word or lies in a code, ascending. Whatever is typed is literal text. */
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
