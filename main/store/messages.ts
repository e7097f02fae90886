import type { Basis } from '../../shared/basis.ts';
import type { Finding, Kind } from '../../shared/kinds.ts';
import type { Authentication, Verdict } from '../../shared/mail.ts';
import { Problem } from '../../shared/problem.ts';
import { type Bit, type Database, IN_LIST, JOINED_KEY, listOf } from './database.ts';

/** See the `messages` table for what the columns mean. */
export interface MessageColumns {
  accountId: number;
  contentId: number;
  folderId: number;
  uid: number | null;
  targetId: number | null;
  size: number;
  flags: number;
  wantedKeyword: number | null;
  receivedAt: number;
  firstSeenAt: number;
  placedAt: number;
  readAt: number | null;
  kept: Bit;
  backlog: Bit;
  /** It never moves unasked. */
  pinned: Bit;
  heldBack: Bit;
  authentication: Authentication;
  groupKey: number;
  sender: string;
  finding: Finding;
  kind: Kind;
  stale: Bit;
  score: number;
  modelVerdict: Verdict;
  modelBasis: Basis;
  verdict: Verdict | null;
  basis: Basis;
  firstVerdict: Verdict | null;
  sparedAtScore: number | null;
  category: string | null;
  keepsJudgement: Bit;
  mayReturn: Bit;
}

export interface Message extends MessageColumns {
  id: number;
  task: string;
  fingerprint: string;
  fromAddress: string;
  refs: string;
  unreadable: Bit;
}

export type NewMessage = Pick<
  MessageColumns,
  | 'accountId'
  | 'contentId'
  | 'folderId'
  | 'size'
  | 'flags'
  | 'receivedAt'
  | 'readAt'
  | 'kept'
  | 'backlog'
  | 'pinned'
  | 'authentication'
  | 'groupKey'
  | 'sender'
  | 'finding'
  | 'kind'
> & { uid: number; now: number };

/** What a stand-in's fingerprint starts with. */
export const UNFETCHED = 'unfetched:';

export const SELECT_MESSAGES = `
  SELECT m.*, a.address AS task, c.fingerprint, c.fromAddress, c.refs, c.unreadable
  FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId`;

export function messagesIn(db: Database) {
  const where = (condition: string, ...values: unknown[]) =>
    db.rows<Message>(`${SELECT_MESSAGES} WHERE ${condition}`, ...values);
  return {
    find: (id: number): Message | undefined => where(`m.id = ${JOINED_KEY}`, id)[0],

    /** A message that is still on its server. */
    get(id: number): Message & { targetId: number } {
      const message = this.find(id);
      if (!message) throw new Problem('not-found/message', { id });
      if (message.targetId === null) throw new Problem('not-found/message-gone', { id });
      return { ...message, targetId: message.targetId };
    },

    at: (folderId: number, uids: number[]) =>
      where(`m.folderId = ? AND m.uid ${IN_LIST}`, folderId, listOf(uids)),

    /** An account's copies of the same bytes, gone ones included. */
    twins: (accountId: number, contentId: number) =>
      where(
        `m.contentId = ${JOINED_KEY} AND m.accountId = ${JOINED_KEY} ORDER BY m.id`,
        contentId,
        accountId,
      ),

    /** The copies on an account's server of some messages. */
    idsOf: (task: string, fingerprints: string[]) =>
      db.column<number>(
        `SELECT m.id FROM contents c CROSS JOIN messages m ON m.contentId = c.id CROSS JOIN accounts a ON a.id = m.accountId
         WHERE fingerprint ${IN_LIST} AND address = ? AND targetId IS NOT NULL`,
        listOf(fingerprints),
        task,
      ),

    /** Stand-ins for mail that the server would not give. */
    unfetched: (accountId: number) =>
      db.rows<Message & { uid: number }>(
        `${SELECT_MESSAGES} WHERE m.contentId IN (SELECT id FROM contents WHERE fingerprint GLOB '${UNFETCHED}*')
           AND +m.accountId = ? AND m.uid IS NOT NULL`,
        accountId,
      ),

    /** The server's own date of the newest mail in a folder. */
    newestIn: (folderId: number) =>
      db.count(
        'SELECT max(receivedAt) FROM (SELECT receivedAt FROM messages WHERE folderId = ? ORDER BY uid DESC LIMIT 20)',
        folderId,
      ),

    missing: (accountId: number) =>
      where('m.accountId = ? AND m.uid IS NULL AND m.targetId IS NOT NULL', accountId),

    /** New mail with a verdict that lies in a folder, and that nobody has dealt with. */
    untouched: (folderId: number, verdict: Verdict, since: number) =>
      db.rows<Message>(
        `${SELECT_MESSAGES} WHERE m.accountId = (SELECT accountId FROM folders WHERE id = @folderId)
           AND NOT m.backlog AND m.firstSeenAt >= @since AND +m.targetId = @folderId AND +m.folderId = @folderId
           AND +m.verdict = @verdict AND NOT m.pinned AND NOT m.stale AND m.uid IS NOT NULL`,
        { folderId, verdict, since },
      ),

    missingFrom: (folderId: number) =>
      where('m.folderId = ? AND m.uid IS NULL AND m.targetId IS NOT NULL', folderId),

    readBefore: (accountId: number, time: number) =>
      where('m.accountId = ? AND m.readAt < ?', accountId, time),

    /** Messages with a move or a keyword still to reach the server. */
    pending: (accountId: number) =>
      where(
        'm.accountId = ? AND (m.targetId != m.folderId OR m.wantedKeyword IS NOT NULL) AND m.uid IS NOT NULL',
        accountId,
      ),

    /** A move that was started and then taken back counts too: the message may have to return. */
    pendingMoveCount: (accountId: number) =>
      db.count(
        `SELECT count(*) FROM (SELECT id FROM messages
           WHERE accountId = @accountId AND (targetId != folderId OR wantedKeyword IS NOT NULL) AND targetId != folderId
           UNION SELECT id FROM journal CROSS JOIN messages ON id = messageId WHERE accountId = @accountId)`,
        { accountId },
      ),

    countIn: (folderId: number) =>
      db.count('SELECT count(*) FROM messages WHERE folderId = ? AND uid > 0', folderId),

    uidsIn: (folderId: number, first = 1) =>
      db.json<number[]>(
        'SELECT json_group_array(uid) FROM messages WHERE folderId = ? AND uid >= ?',
        folderId,
        first,
      ),

    flagsIn: (folderId: number) =>
      db.json<[uids: number[], flags: number[]]>(
        'SELECT json_array(json_group_array(uid), json_group_array(flags)) FROM messages WHERE folderId = ? AND uid > 0',
        folderId,
      ),

    add: (message: NewMessage) =>
      db.insert(
        `INSERT INTO messages (accountId, contentId, folderId, uid, targetId, size, flags, receivedAt, firstSeenAt,
           placedAt, readAt, kept, backlog, pinned, authentication, groupKey, sender, finding, kind)
         VALUES (@accountId, @contentId, @folderId, @uid, @folderId, @size, @flags, @receivedAt, @now,
           @now, @readAt, @kept, @backlog, @pinned, @authentication, @groupKey, @sender, @finding, @kind)`,
        message,
      ),

    update: (id: number, change: Partial<MessageColumns>) => db.update('messages', id, change),

    unlinkAt: (folderId: number, uids: number[]) =>
      db.run(`UPDATE messages SET uid = NULL WHERE folderId = ? AND uid ${IN_LIST}`, folderId, listOf(uids)),

    remove: (id: number) => db.run('DELETE FROM messages WHERE id = ?', id),
  };
}
