import { Flag } from '../../shared/flags.ts';
import type { Database } from './database.ts';
import { type Message, SELECT_MESSAGES } from './messages.ts';

const inRole = (role: string) =>
  `m.targetId IN (SELECT id FROM folders WHERE accountId = @accountId AND role = '${role}')`;
/** The plus signs keep SQLite from going through the whole folder, in place of the few with the verdict. */
const HAS_STAYED = `NOT m.kept AND +m.folderId = +m.targetId AND m.uid IS NOT NULL AND NOT m.flags & ${Flag.deleted}
  AND m.receivedAt < @before`;

/** Mail that has stayed where it was delivered since before a time, and is not yet marked as kept. */
export function keepingIn(db: Database) {
  const where = (condition: string) => (accountId: number, before: number) =>
    db.rows<Message>(`${SELECT_MESSAGES} WHERE ${condition} AND ${HAS_STAYED}`, { accountId, before });
  return {
    /** What the provider junked after the first sync, and nobody has opened or moved. */
    leftInJunk: where(
      `${inRole('junk')} AND m.verdict IN ('spam', 'unsure', 'good') AND m.backlog = 0 AND NOT m.pinned
       AND NOT EXISTS (SELECT 1 FROM entries WHERE messageId = m.id)`,
    ),

    readAndUnsure: where(
      `${inRole('inbox')} AND m.verdict = 'unsure' AND m.flags & ${Flag.seen} AND m.readAt IS NULL`,
    ),
  };
}
