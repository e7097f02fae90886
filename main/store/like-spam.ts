import type { LikeSpam, SpamExample } from '../../shared/like-spam.ts';
import { type Bit, type Database, IN_LIST, listOf } from './database.ts';

const SHOWN = 20;
const SHOWN_CHARACTERS = 600;

/** Gives a function that describes some of a task's spam examples, which outlive their messages. */
export function likeSpamIn(db: Database) {
  return (task: string, fingerprints: string[]): LikeSpam => {
    const found = db.rows<{ contentId: number; marked: Bit }>(
      `SELECT contentId, source IN ('correction', 'client') AS marked FROM examples
       WHERE fingerprint ${IN_LIST} AND task = ? AND label = 'spam' AND contentId NOT NULL ORDER BY receivedAt DESC`,
      listOf(fingerprints),
      task,
    );
    const describe = `SELECT fingerprint, fromAddress, subject, substr(digest ->> 'text', 1, ?) AS text FROM contents WHERE id = ?`;
    return {
      count: found.length,
      allMarked: found.every(({ marked }) => marked),
      examples: found
        .slice(0, SHOWN)
        .flatMap(({ contentId }) => db.row<SpamExample>(describe, SHOWN_CHARACTERS, contentId) ?? []),
    };
  };
}
