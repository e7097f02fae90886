import type { Basis } from '../../shared/basis.ts';
import type { Flood, FloodCompanion } from '../../shared/floods.ts';
import { type Bit, type Database, listOf } from './database.ts';

export interface StoredFlood {
  id: number;
  accountId: number;
  since: number;
  lastAt: number;
  answered: Bit;
  /** The person set it aside, and has not undone that. */
  isSetAside: Bit;
}

export type FloodArrival = FloodCompanion & {
  snippet: string;
  basis: Basis;
  finding: string;
  isKnown: Bit;
  floodId: number | null;
};

const IS_SET_ASIDE = `EXISTS (SELECT 1 FROM entries o CROSS JOIN messages k ON k.id = o.messageId
  WHERE o.actionId = floods.actionId AND o.state IN ('pending', 'done') AND k.targetId IS NOT NULL)`;
const WAITING = `FROM floodMail x CROSS JOIN messages m ON m.id = x.messageId CROSS JOIN folders f ON f.id = m.targetId
  WHERE floodId = ? AND f.role IN ('inbox', 'unsure')`;

export function floodsIn(db: Database) {
  return {
    latest: (accountId: number) =>
      db.row<StoredFlood>(
        `SELECT *, ${IS_SET_ASIDE} AS isSetAside
         FROM floods WHERE accountId = ? ORDER BY id DESC LIMIT 1`,
        accountId,
      ),

    add: (accountId: number, since: number) =>
      db.insert('INSERT INTO floods (accountId, since, lastAt) VALUES (?, ?, ?)', accountId, since, since),

    update: (id: number, change: { lastAt?: number; answered?: boolean; actionId?: number }) =>
      db.update('floods', id, change),

    join: (id: number, messageId: number) =>
      db.run('INSERT OR IGNORE INTO floodMail VALUES (?, ?)', messageId, id),

    /** The subjects and first words of the mail that has arrived since a time, and was stored after a message. */
    openings: (accountId: number, since: number, afterId: number) =>
      db.rows<{ id: number; firstSeenAt: number; subject: string; snippet: string }>(
        `SELECT m.id, firstSeenAt, subject, snippet FROM messages m INDEXED BY messagesNew CROSS JOIN contents c ON c.id = contentId
         WHERE accountId = ? AND NOT backlog AND firstSeenAt >= ? AND m.id > ?`,
        ...[accountId, since, afterId],
      ),

    /** Judged mail that has arrived since a time. Its sender is known if they had written before it. */
    arrivals: (accountId: number, since: number, among?: number[]) =>
      db.rows<FloodArrival & { firstSeenAt: number }>(
        `SELECT m.id, fromName, fromAddress, subject, snippet, f.path AS folder, m.receivedAt, m.firstSeenAt, m.basis, m.finding,
           floodId, m.authentication != 'fail' AND EXISTS (SELECT 1 FROM contents o CROSS JOIN messages e ON e.contentId = o.id
             WHERE o.fromAddress = c.fromAddress AND e.accountId = @accountId AND (e.backlog OR e.firstSeenAt < @since)) AS isKnown
         FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN folders f ON f.id = m.targetId
         LEFT JOIN floodMail x ON x.messageId = m.id
         WHERE m.accountId = @accountId AND NOT m.backlog AND m.firstSeenAt >= @since AND m.verdict IS NOT NULL
           AND (@among IS NULL OR m.id IN (SELECT value FROM json_each(@among)))`,
        { accountId, since, among: among ? listOf(among) : null },
      ),

    summary: (id: number): Flood => ({
      id,
      count: db.count('SELECT count(*) FROM floodMail WHERE floodId = ?', id),
      inInbox: db.count(`SELECT count(*) ${WAITING}`, id),
    }),

    /** Its messages that are still in sight. A star, an answer or being put back shows one to be the person's own. */
    waiting: (id: number, spared: number) =>
      db.column<number>(
        `SELECT m.id ${WAITING} AND NOT m.flags & ? AND NOT EXISTS (SELECT 1 FROM entries e WHERE e.messageId = m.id
           AND e.id = (SELECT max(id) FROM entries WHERE messageId = m.id) AND state = 'done'
           AND (SELECT cause FROM actions WHERE id = actionId) = 'flood')`,
        ...[id, spared],
      ),

    /** The mail that has followed an action which is now wholly undone, and that still lies where it was put. */
    followers: (actionId: number) =>
      db.rows<{ messageId: number; fromId: number }>(
        `SELECT e.messageId, e.fromId FROM floods CROSS JOIN floodMail x ON x.floodId = floods.id
         CROSS JOIN entries e ON e.messageId = x.messageId CROSS JOIN actions a ON a.id = e.actionId
         CROSS JOIN messages m ON m.id = e.messageId
         WHERE floods.actionId = @actionId AND a.id > @actionId AND a.cause = 'flood' AND e.state IN ('pending', 'done')
           AND m.targetId = e.toId AND NOT ${IS_SET_ASIDE}`,
        { actionId },
      ),
  };
}
