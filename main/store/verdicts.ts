import type { Basis } from '../../shared/basis.ts';
import type { Authentication, Label, LabelSource, Verdict } from '../../shared/mail.ts';
import { type Bit, type Database, IN_LIST, JOINED_KEY, listOf } from './database.ts';
import { WARNINGS } from './impostors.ts';
import { type Message, SELECT_MESSAGES } from './messages.ts';
import { JUNKING_CAUSES } from './mistakes.ts';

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

/** What a verdict rests on, with the model's last judgement. */
export type MessageFacts = Pick<
  Message,
  | 'id'
  | 'task'
  | 'fromAddress'
  | 'refs'
  | 'unreadable'
  | 'authentication'
  | 'score'
  | 'modelVerdict'
  | 'modelBasis'
  | 'keepsJudgement'
  | 'verdict'
> & { ruling: Label | null; ruledBy: LabelSource | null; warned: Bit };

export interface StoredVerdict {
  score: number;
  modelVerdict: Verdict;
  modelBasis: Basis;
  verdict: Verdict;
  basis: Basis;
  category: string | null;
  closeCall: boolean;
}

export const sqlList = (words: string[]): string => `(${words.map((word) => `'${word}'`).join(', ')})`;

const WITH_EXAMPLE = `FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
  LEFT JOIN examples e ON e.task = a.address AND e.fingerprint = c.fingerprint`;
const SELECT_UNJUDGED = `SELECT m.id, a.address AS task, c.fingerprint, c.digest, m.authentication,
  coalesce(e.source = 'correction' AND e.label IS NOT NULL, 0) AS corrected,
  coalesce((SELECT role = 'inbox' FROM folders WHERE id = m.targetId), 0) AS inInbox ${WITH_EXAMPLE}`;
/** The moves that put mail in Junk: Mailsift's own, and with them those of the person's marks. */
const SORTED_THERE = `(cause IN ${JUNKING_CAUSES} OR cause = 'followed-junk')`;
const PUT_THERE = `(${SORTED_THERE} OR cause IN ('marked-spam', 'accepted-spam') AND fromId != toId)`;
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

    neverJudgedIds: () =>
      db.json<number[]>('SELECT json_group_array(id) FROM messages WHERE stale AND +verdict IS NULL'),

    toJudge: (ids: number[]) => db.rows<Unjudged>(`${SELECT_UNJUDGED} WHERE m.id ${IN_LIST}`, listOf(ids)),

    stillStale: (ids: number[]) =>
      db.rows<Unjudged>(`${SELECT_UNJUDGED} WHERE m.id ${IN_LIST} AND m.stale`, listOf(ids)),

    newStaleIds: (accountId: number, since: number) =>
      db.column<number>(
        'SELECT id FROM messages WHERE accountId = ? AND NOT backlog AND firstSeenAt >= ? AND stale',
        accountId,
        since,
      ),

    facts: (ids: number[]) =>
      db.json<MessageFacts[]>(
        `SELECT json_group_array(json_object('id', m.id, 'task', a.address, 'fromAddress', c.fromAddress, 'refs', c.refs,
           'unreadable', c.unreadable, 'authentication', m.authentication, 'ruling', e.ruling, 'ruledBy', e.ruledBy,
           'score', m.score, 'modelVerdict', m.modelVerdict, 'modelBasis', m.modelBasis, 'keepsJudgement', m.keepsJudgement,
           'verdict', m.verdict, 'warned', ${WARNINGS} NOT NULL))
         ${WITH_EXAMPLE} WHERE m.id ${IN_LIST}`,
        listOf(ids),
      ),

    record: (
      id: number,
      { score, modelVerdict, modelBasis, verdict, basis, category, closeCall }: StoredVerdict,
    ) =>
      db.run(
        `UPDATE messages SET score = ?, modelVerdict = ?, modelBasis = ?, verdict = ?, basis = ?, category = ?, closeCall = ?,
           firstVerdict = coalesce(firstVerdict, ?), sparedAtScore = coalesce(sparedAtScore, ?), stale = 0 WHERE id = ?`,
        ...[score, modelVerdict, modelBasis, verdict, basis, category, Number(closeCall), verdict],
        basis === 'model' && verdict !== 'spam' ? score : null,
        id,
      ),

    /** Has all mail judged afresh, even where an undo gave it an earlier judgement back. */
    markAllStale: () =>
      db.run(
        'UPDATE messages SET stale = 1, keepsJudgement = 0 WHERE targetId IS NOT NULL AND (keepsJudgement OR NOT stale)',
      ),

    markTaskStale: (task: string) =>
      db.run(`${MARK_STALE} accountId = (SELECT id FROM accounts WHERE address = ?)`, task),

    markGroupsStale: (groupKeys: number[]) =>
      db.run(
        `UPDATE messages SET stale = 1, keepsJudgement = 0 WHERE targetId IS NOT NULL AND groupKey ${IN_LIST}`,
        listOf(groupKeys),
      ),

    /** Has the mail that Mailsift junked since a time judged again, to return if it is spam no longer. */
    reconsiderJunked(since: number, among?: number[]): void {
      db.run(
        `UPDATE messages SET mayReturn = 1, stale = 1 WHERE (id, targetId) IN
           (SELECT messageId, toId FROM actions x CROSS JOIN entries ON actionId = x.id
            WHERE at >= @since AND ${SORTED_THERE} AND state IN ('pending', 'done'))
         AND (@among IS NULL OR id IN (SELECT value FROM json_each(@among)))`,
        { since, among: among ? listOf(among) : null },
      );
    },

    /** The same for all that Mailsift put in a folder while that was taken for Junk. */
    reconsiderJunkedIn: (folderId: number) =>
      db.run(
        `UPDATE messages SET mayReturn = 1, stale = 1 WHERE targetId = @folderId AND id IN
           (SELECT messageId FROM actions x CROSS JOIN entries ON actionId = x.id
            WHERE toId = @folderId AND ${PUT_THERE} AND state IN ('pending', 'done'))`,
        { folderId },
      ),

    /** Whether a message is still bound for where Mailsift junked it, whatever that folder's role is now. */
    liesAsJunked: (id: number) =>
      db.count(
        `SELECT count(*) FROM messages m CROSS JOIN entries e ON messageId = m.id CROSS JOIN actions x ON x.id = actionId
         WHERE m.id = ? AND toId = targetId AND ${PUT_THERE} AND e.state IN ('pending', 'done')`,
        id,
      ) > 0,

    /** Whether another client took a message to where it is bound, as by renaming Junk. */
    wasTakenThere: ({ task, fingerprint, targetId }: Message) =>
      db.count(
        `SELECT count(*) FROM observations WHERE fingerprint = ? AND task = ? AND kind = 'moved' AND folderId = ?`,
        ...[fingerprint, task, targetId],
      ) > 0,

    mayReturn: () => db.rows<Message>(`${SELECT_MESSAGES} WHERE m.mayReturn`),

    /** The newest mail, and the newest of the mail that waits for a decision: `limit` of each. */
    markWaitingStale(limit = WAITING_MESSAGES): void {
      db.run(
        `${MARK_STALE} id IN (SELECT id FROM messages WHERE targetId IS NOT NULL ORDER BY receivedAt DESC LIMIT ?)`,
        limit,
      );
      db.run(
        `${MARK_STALE} id IN (SELECT m.id FROM folders f CROSS JOIN messages m ON m.targetId = f.id
           AND m.verdict IN ('unsure', iif(f.role = 'inbox', 'spam', 'good'))
           WHERE f.role IN ('inbox', 'junk', 'unsure') ORDER BY m.receivedAt DESC LIMIT ?)`,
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

    renameCategory: (accountId: number, from: string, to: string) =>
      db.run('UPDATE messages SET category = ? WHERE accountId = ? AND category = ?', to, accountId, from),

    markStale: (ids: number[]) => db.run(`${MARK_STALE} id ${IN_LIST}`, listOf(ids)),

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

    /** Those senders of whom two messages lay in the Inbox before a time, unless reported as spam long ago. */
    alwaysGoodAmong: (task: string, senders: string[], before: number, settledBefore: number) =>
      db.column<string>(
        `SELECT fromAddress FROM contents c WHERE fromAddress IN (SELECT value FROM json_each(@senders)) AND (
           EXISTS (SELECT 1 FROM observations o CROSS JOIN folders f ON f.id = o.folderId
             WHERE o.fingerprint = c.fingerprint AND task = @task AND kind IN ('found', 'kept') AND f.role IN ('inbox', 'archive'))
           OR EXISTS (SELECT 1 FROM messages CROSS JOIN accounts a ON a.id = accountId
             WHERE contentId = c.id AND address = @task AND firstVerdict = 'good' AND firstSeenAt < @before))
         GROUP BY fromAddress HAVING count(*) >= 2 AND NOT EXISTS
           (SELECT 1 FROM contents s CROSS JOIN examples e ON e.task = @task AND e.fingerprint = s.fingerprint
            WHERE s.fromAddress = c.fromAddress AND label = 'spam' AND (source = 'folder' OR changedAt < @settledBefore))`,
        { task, senders: listOf(senders), before, settledBefore },
      ),

    /** The share of an account's mail from before a time that was first judged spam. */
    spamShareBefore: (accountId: number, time: number) =>
      db.count(
        `SELECT avg(firstVerdict = 'spam') FROM messages WHERE accountId = ? AND (backlog OR firstSeenAt < ?)`,
        accountId,
        time,
      ),
  };
}
