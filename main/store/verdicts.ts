import type { Authentication, Label, LabelSource, Verdict } from '../../shared/mail.ts';
import type { Basis } from '../../shared/review.ts';
import { type Bit, type Database, IN_LIST, JOINED_KEY, listOf } from './database.ts';
import { type Message, SELECT_MESSAGES } from './messages.ts';

/** What the model needs of a message. */
export interface Unjudged {
  id: number;
  task: string;
  fingerprint: string;
  digest: string;
  authentication: Authentication;
  corrected: Bit;
  inInbox: Bit;
}

/** What the rules need of a message, beside the model's verdict. */
export interface MessageFacts {
  task: string;
  fromAddress: string;
  refs: string;
  unreadable: Bit;
  authentication: Authentication;
  label: Label | null;
  source: LabelSource | null;
}

export interface Decision {
  score: number;
  modelVerdict: Verdict;
  modelBasis: Basis;
  verdict: Verdict;
  basis: Basis;
  category: string | null;
}

const WITH_EXAMPLE = `FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
  LEFT JOIN examples e ON e.task = a.address AND e.fingerprint = c.fingerprint`;
const SELECT_UNJUDGED = `SELECT m.id, a.address AS task, c.fingerprint, c.digest, m.authentication,
  coalesce(e.source = 'correction' AND e.label IS NOT NULL, 0) AS corrected,
  coalesce((SELECT role = 'inbox' FROM folders WHERE id = m.targetId), 0) AS inInbox ${WITH_EXAMPLE}`;
const WAITING_MESSAGES = 750;
const MARK_STALE = 'UPDATE messages SET stale = 1 WHERE NOT stale AND targetId IS NOT NULL AND';

/** Which messages need a verdict, and the verdicts that may lead to a move. */
export function verdictsIn(db: Database) {
  return {
    unjudged: (id: number) =>
      db.row<Unjudged>(`${SELECT_UNJUDGED} WHERE m.id = ${JOINED_KEY}`, id) as Unjudged,

    staleIds: () =>
      db.json<number[]>(
        'SELECT json_group_array(id) FROM (SELECT id FROM messages WHERE stale ORDER BY receivedAt DESC)',
      ),

    stillStale: (ids: number[]) =>
      db.rows<Unjudged>(`${SELECT_UNJUDGED} WHERE m.id ${IN_LIST} AND m.stale`, listOf(ids)),

    newStaleIds: (accountId: number, since: number) =>
      db.column<number>(
        'SELECT id FROM messages WHERE accountId = ? AND NOT backlog AND firstSeenAt >= ? AND stale',
        accountId,
        since,
      ),

    evidence: (ids: number[]) =>
      db.json<(MessageFacts & { id: number })[]>(
        `SELECT json_group_array(json_object('id', m.id, 'task', a.address, 'fromAddress', c.fromAddress, 'refs', c.refs,
           'unreadable', c.unreadable, 'authentication', m.authentication, 'label', e.label, 'source', e.source))
         ${WITH_EXAMPLE} WHERE m.id ${IN_LIST}`,
        listOf(ids),
      ),

    record: (id: number, { score, modelVerdict, modelBasis, verdict, basis, category }: Decision) =>
      db.run(
        `UPDATE messages SET score = ?, modelVerdict = ?, modelBasis = ?, verdict = ?, basis = ?, category = ?,
           firstVerdict = coalesce(firstVerdict, ?), sparedAtScore = coalesce(sparedAtScore, ?), stale = 0 WHERE id = ?`,
        ...[score, modelVerdict, modelBasis, verdict, basis, category, verdict],
        basis === 'model' && verdict !== 'spam' ? score : null,
        id,
      ),

    markAllStale: () => db.run(`${MARK_STALE} 1`),

    markTaskStale: (task: string) =>
      db.run(`${MARK_STALE} accountId = (SELECT id FROM accounts WHERE address = ?)`, task),

    markGroupsStale: (groupKeys: number[]) => db.run(`${MARK_STALE} groupKey ${IN_LIST}`, listOf(groupKeys)),

    /** The newest mail, and the newest of the mail that waits for a decision: `limit` of each. */
    markWaitingStale(limit = WAITING_MESSAGES): void {
      db.run(
        `${MARK_STALE} id IN (SELECT id FROM messages WHERE targetId IS NOT NULL ORDER BY receivedAt DESC LIMIT ?)`,
        limit,
      );
      db.run(
        `${MARK_STALE} id IN (SELECT m.id FROM folders f CROSS JOIN messages m ON m.targetId = f.id
           AND m.verdict IN ('unsure', iif(f.role = 'inbox', 'spam', 'good'))
           WHERE f.role IN ('inbox', 'junk') ORDER BY m.receivedAt DESC LIMIT ?)`,
        limit,
      );
    },

    /** Messages from an address, or from a domain and its subdomains. */
    fromSender: (pattern: string) =>
      pattern.includes('@')
        ? db.column<number>(
            'SELECT m.id FROM contents c CROSS JOIN messages m ON m.contentId = c.id WHERE fromAddress = ?',
            pattern,
          )
        : db.column<number>(
            `SELECT m.id FROM contents c CROSS JOIN messages m ON m.contentId = c.id
             WHERE substr(fromAddress, -length(@pattern) - 1) IN ('@' || @pattern, '.' || @pattern)`,
            { pattern },
          ),

    clearCategory: (accountId: number, category: string) =>
      db.run('UPDATE messages SET category = NULL WHERE accountId = ? AND category = ?', accountId, category),

    markStale: (ids: number[]) => db.run(`${MARK_STALE} id ${IN_LIST}`, listOf(ids)),

    /** New, judged mail that lies where it was delivered, and that nobody has dealt with. */
    untouched: (accountId: number, since: number) =>
      db.rows<Message>(
        `${SELECT_MESSAGES} WHERE m.accountId = ? AND NOT m.backlog AND m.firstSeenAt >= ? AND NOT m.pinned
           AND NOT m.stale AND m.targetId = m.folderId AND m.uid IS NOT NULL
           AND (m.verdict = 'spam' OR m.category IS NOT NULL OR m.basis IN ('correspondent', 'allowed-sender'))
           AND NOT (m.verdict = 'spam' AND m.folderId IN (SELECT id FROM folders WHERE role = 'junk'))`,
        accountId,
        since,
      ),

    /** Mail delivered to the Inbox since a time. */
    recentArrivals: (inboxId: number, since: number) =>
      db.rows<Pick<Message, 'fromAddress' | 'modelVerdict' | 'basis' | 'authentication'>>(
        `SELECT c.fromAddress, m.modelVerdict, m.basis, m.authentication
         FROM folders f CROSS JOIN messages m ON m.accountId = f.accountId CROSS JOIN contents c ON c.id = m.contentId
         WHERE f.id = ? AND NOT m.backlog AND m.firstSeenAt >= ? AND m.verdict IS NOT NULL AND (m.folderId = f.id
           OR EXISTS (SELECT 1 FROM entries WHERE messageId = m.id AND fromId = f.id))`,
        inboxId,
        since,
      ),

    /** Senders with two or more examples, all of them good. */
    alwaysGoodSenders: (task: string) =>
      db.column<string>(
        `SELECT fromAddress FROM examples e CROSS JOIN contents c ON c.id = e.contentId
         WHERE task = ? AND label IS NOT NULL GROUP BY fromAddress HAVING count(*) >= 2 AND min(label = 'good')`,
        task,
      ),

    /** The share of spam in an account's mail from before a time. */
    spamShareBefore: (accountId: number, time: number) =>
      db.count(
        `SELECT avg(verdict = 'spam') FROM messages WHERE accountId = ? AND (backlog OR firstSeenAt < ?)`,
        accountId,
        time,
      ),
  };
}
