import type { Verdict } from '../../shared/mail.ts';
import type { ActionCause, ActivityEntry } from '../../shared/review.ts';
import { type Database, IN_LIST, JOINED_KEY, listOf } from './database.ts';
import { REPLACING_ACTIONS } from './replaced.ts';

export interface Entry {
  id: number;
  actionId: number;
  cause: ActionCause;
  messageId: number;
  fromId: number;
  toId: number;
  state: ActivityEntry['state'];
  verdictBefore: Verdict | null;
  /** For a mark: what it replaced, as JSON, and the observation that it made. */
  replaced: string | null;
  observationId: number | null;
}

const STANDS = `e.state IN ('pending', 'done')`;
const CAN_UNDO = `${STANDS} AND (m.targetId IS NOT NULL OR e.observationId IS NOT NULL)`;
const FROM_ENTRIES =
  'FROM entries e CROSS JOIN actions x ON x.id = e.actionId CROSS JOIN messages m ON m.id = e.messageId';

export function activityIn(db: Database) {
  const where = (condition: string, id: number) =>
    db.rows<Entry>(`SELECT e.*, x.cause ${FROM_ENTRIES} WHERE ${condition} ORDER BY e.id DESC`, id);
  const undoable = (condition: string, id: number) => where(`${condition} AND ${CAN_UNDO}`, id);
  return {
    begin: (cause: ActionCause, unasked: boolean, at: number) =>
      db.insert('INSERT INTO actions (cause, unasked, at) VALUES (?, ?, ?)', cause, Number(unasked), at),

    causeOf: (actionId: number) =>
      db.value<ActionCause>('SELECT cause FROM actions WHERE id = ?', actionId) as ActionCause,

    add: (entry: Omit<Entry, 'id' | 'cause'>) =>
      db.run(
        'INSERT INTO entries VALUES (NULL, @actionId, @messageId, @fromId, @toId, @state, @verdictBefore, @replaced, @observationId)',
        entry,
      ),

    setState: (id: number, state: Entry['state']) => db.update('entries', id, { state }),

    settle: (messageId: number, state: 'done' | 'cancelled') =>
      db.run(
        `UPDATE entries SET state = iif(replaced IS NULL, ?, 'done') WHERE messageId = ? AND state = 'pending'`,
        state,
        messageId,
      ),

    /** Ends a move that will not be made. A mark still stands, but no longer claims to have moved anything. */
    abandon(messageId: number): void {
      db.run(
        `UPDATE entries SET toId = fromId WHERE messageId = ? AND state = 'pending' AND replaced IS NOT NULL`,
        messageId,
      );
      this.settle(messageId, 'cancelled');
    },

    /** A message whose folder was renamed still lies where its moves put it. */
    followRename: (messageId: number, formerId: number, folderId: number) =>
      db.run(
        `UPDATE entries SET toId = ? WHERE messageId = ? AND toId = ? AND fromId != toId AND state = 'done'`,
        ...[folderId, messageId, formerId],
      ),

    mentions: (messageId: number) =>
      db.count('SELECT count(*) FROM entries WHERE messageId = ?', messageId) > 0,

    /** Whether a message's pending move is one that Mailsift decided on by itself. */
    movesUnasked: (messageId: number) =>
      db.count(
        `SELECT e.state = 'pending' AND x.unasked AND x.cause NOT IN ('returned', 'settled', 'followed-junk') ${FROM_ENTRIES} WHERE e.messageId = ${JOINED_KEY} ORDER BY e.id DESC LIMIT 1`,
        messageId,
      ) > 0,

    /** The folders that an action's messages have reached; null while any of its moves has not been made. */
    reached: (actionId: number): string[] | null =>
      db.json(
        `SELECT iif(min(e.state = 'done'), json_group_array(DISTINCT f.path), 'null')
         FROM entries e CROSS JOIN folders f ON f.id = e.toId WHERE e.actionId = ?`,
        actionId,
      ),

    /** With the moves of mail that has since left the server, which an undo must own up to. */
    standingInAction: (actionId: number) => where(`e.actionId = ? AND ${STANDS}`, actionId),
    undoableInAction: (actionId: number) => undoable('e.actionId = ?', actionId),
    undoableEntry: (id: number) => undoable('e.id = ?', id),

    /** How many entries of each of these actions can be undone. */
    undoableCounts: (actionIds: number[]): Record<number, number> =>
      db.json(
        `SELECT json_group_object(actionId, count) FROM (SELECT e.actionId, count(*) AS count ${FROM_ENTRIES}
           WHERE e.actionId ${IN_LIST} AND ${CAN_UNDO} GROUP BY e.actionId)`,
        listOf(actionIds),
      ),

    /** A message's entries from one on, newest first. */
    undoableFrom: (messageId: number, entryId: number) =>
      undoable(`e.messageId = ${JOINED_KEY}`, messageId).filter(({ id }) => id >= entryId),

    lastByPerson: () =>
      db.value<number | null>(
        `SELECT max(actionId) FROM (${REPLACING_ACTIONS} UNION ALL SELECT * FROM
           (SELECT e.actionId ${FROM_ENTRIES} WHERE ${CAN_UNDO} AND NOT x.unasked ORDER BY e.id DESC LIMIT 1))`,
      ) ?? undefined,

    /** The action that the log ends with, unless it put mail right: reversing that would hide it again. */
    lastSorting: () =>
      db.value<number>(
        `SELECT actionId FROM entries e CROSS JOIN actions x ON x.id = actionId
         WHERE e.id = (SELECT max(id) FROM entries) AND cause NOT IN ('returned', 'rescued', 'settled', 'followed-junk')`,
      ),

    count: (accountId: number | null) =>
      db.count(`SELECT count(*) ${FROM_ENTRIES} WHERE @accountId IS NULL OR m.accountId = @accountId`, {
        accountId,
      }),

    page: (request: { accountId: number | null; offset: number; limit: number }): ActivityEntry[] =>
      db
        .rows<ActivityEntry>(
          `SELECT e.id, e.actionId, x.cause, x.at, e.messageId, a.address AS account, c.fromAddress, c.subject,
             (SELECT path FROM folders WHERE id = e.fromId) AS fromFolder,
             (SELECT path FROM folders WHERE id = e.toId) AS toFolder, e.state, ${CAN_UNDO} AS canUndo
           ${FROM_ENTRIES} CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
           WHERE @accountId IS NULL OR m.accountId = @accountId ORDER BY e.id DESC LIMIT @limit OFFSET @offset`,
          request,
        )
        .map((entry) => ({ ...entry, canUndo: Boolean(entry.canUndo) })),
  };
}
