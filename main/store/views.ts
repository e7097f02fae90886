import type { Verdict } from '../../shared/mail.ts';
import type { ListQuery, MessageRow, View, ViewCounts } from '../../shared/review.ts';
import { type Bit, type Database, IN_LIST, listOf } from './database.ts';

const inRoles = (roles: string) =>
  `targetId IN (SELECT id FROM folders WHERE role IN (${roles}) AND (@accountId IS NULL OR accountId = @accountId))`;
const [INBOX, JUNK, BOTH] = [inRoles(`'inbox'`), inRoles(`'junk'`), inRoles(`'inbox', 'junk'`)];
/** Spam that has arrived since its account's spam was last reviewed. */
const FRESH = `verdict = 'spam' AND backlog = 0 AND basis != 'correction'
  AND firstSeenAt > (SELECT spamReviewedAt FROM accounts WHERE id = accountId)`;
const NEWEST = 'receivedAt DESC, id DESC';

const VIEWS: Record<View, { where: string; order: string }> = {
  inbox: { where: INBOX, order: NEWEST },
  category: { where: `${INBOX} AND category = @category`, order: NEWEST },
  unsure: { where: `${INBOX} AND verdict = 'unsure'`, order: `basis = 'unreadable', abs(score), ${NEWEST}` },
  spam: {
    where: `${BOTH} AND verdict IN ('spam', 'unsure') AND (verdict = 'spam' OR (score > 0 AND ${JUNK}))`,
    order: `verdict = 'spam', basis IN ('correction', 'other-client', 'blocked-sender'), score`,
  },
  rescue: {
    where: `${JUNK} AND verdict IN ('good', 'unsure') AND (verdict = 'good' OR score <= 0)`,
    order: `verdict = 'unsure', iif(verdict = 'unsure', score, 0), receivedAt`,
  },
  'found-spam': { where: `${INBOX} AND verdict = 'spam' AND backlog = 1`, order: 'score' },
  'found-good': { where: `${JUNK} AND verdict = 'good' AND backlog = 1`, order: 'score DESC' },
};

/** These indexes hold all that their view needs, already in order. */
const ORDERED_BY: Partial<Record<View, string>> = {
  inbox: 'INDEXED BY messagesByDate',
  spam: 'INDEXED BY messagesInSpamOrder',
};
const COUNTED_BY: Partial<Record<View, string>> = { spam: ORDERED_BY.spam };

export type StoredRow = Omit<MessageRow, 'ids' | 'inJunk' | 'unread' | 'fresh' | 'urgent'> & {
  inJunk: Bit;
  flags: number;
  uid: number | null;
  serverFolder: string;
};

const SELECT_ROWS = `
  SELECT m.id, m.accountId, a.address AS account, f.path AS folder, f.role IS 'junk' AS inJunk, m.uid,
    (SELECT path FROM folders WHERE id = m.folderId) AS serverFolder, c.fromName, c.fromAddress, c.subject, c.snippet,
    m.receivedAt, m.flags, m.score, coalesce(m.verdict, 'unsure') AS verdict, m.basis, m.authentication, m.category
  FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
  CROSS JOIN folders f ON f.id = m.targetId`;

/** The lists that people look at. */
export function viewsIn(db: Database) {
  const total = ({ view, accountId, category = '' }: ListQuery) =>
    db.count(`SELECT count(*) FROM messages ${COUNTED_BY[view] ?? ''} WHERE ${VIEWS[view].where}`, {
      accountId,
      category,
    });
  const count = (view: View, accountId: number) => total({ view, accountId });
  return {
    total,

    /** A view's messages in order, with the keys that group near-identical ones where asked for. */
    order(
      { view, accountId, category = '' }: ListQuery,
      { withGroups = false, offset = 0, limit = -1 } = {},
    ): [ids: number[], groupKeys?: number[]] {
      const { where, order } = VIEWS[view];
      return db.json(
        `SELECT json_array(json_group_array(id) ${withGroups ? ', json_group_array(groupKey)' : ''})
         FROM (SELECT id ${withGroups ? ', groupKey' : ''} FROM messages ${ORDERED_BY[view] ?? ''}
           WHERE ${where} ORDER BY ${order} ${limit < 0 ? '' : 'LIMIT @limit OFFSET @offset'})`,
        { accountId, category, offset, limit },
      );
    },

    rows: (ids: number[]) => db.rows<StoredRow>(`${SELECT_ROWS} WHERE m.id ${IN_LIST}`, listOf(ids)),

    /** Every message that the server holds in an Inbox or Junk, newest first. */
    onServer: (accountId: number | null) =>
      db.column<number>(
        `SELECT id FROM messages WHERE targetId IS NOT NULL AND ${BOTH.replace('targetId', 'folderId')} ORDER BY ${NEWEST}`,
        { accountId },
      ),

    freshAmong: (ids: number[]) =>
      db.column<number>(`SELECT id FROM messages WHERE id ${IN_LIST} AND ${FRESH}`, listOf(ids)),

    counts: (accountId: number): ViewCounts => ({
      accountId,
      unsure: count('unsure', accountId),
      spam: count('spam', accountId),
      rescue: count('rescue', accountId),
      inbox: count('inbox', accountId),
      foundSpam: count('found-spam', accountId),
      foundGood: count('found-good', accountId),
      freshSpam: db.count(`SELECT count(*) FROM messages WHERE ${BOTH} AND ${FRESH}`, { accountId }),
      categories: db.json(
        `SELECT json_group_object(path, (SELECT count(*) FROM messages WHERE ${INBOX} AND category = f.path))
         FROM folders f WHERE accountId = @accountId AND f.category IS NOT NULL AND onServer`,
        { accountId },
      ),
    }),

    heldBack: (accountId: number) =>
      db.column<number>(
        `SELECT id FROM messages WHERE ${INBOX} AND verdict = 'spam' AND backlog = 0 AND heldBack AND NOT pinned`,
        { accountId },
      ),

    /** How new mail was first judged, and what was corrected, by local day. */
    days: (accountId: number | null, since: number) =>
      db.rows<{ day: string; kind: Verdict | 'missedSpam' | 'falseAlarms'; count: number }>(
        `SELECT date(at / 1000, 'unixepoch', 'localtime') AS day, kind, count(*) AS count FROM (
           SELECT firstSeenAt AS at, firstVerdict AS kind, accountId FROM messages WHERE NOT backlog AND kind IS NOT NULL
           UNION ALL
           SELECT at, iif(cause = 'marked-spam', 'missedSpam', 'falseAlarms'), accountId
           FROM entries CROSS JOIN actions x ON x.id = actionId CROSS JOIN messages m ON m.id = messageId
           WHERE state != 'undone' AND (cause, verdictBefore) IN (VALUES ('marked-spam', 'good'), ('marked-good', 'spam')))
         WHERE at >= @since AND (@accountId IS NULL OR accountId = @accountId) GROUP BY day, kind`,
        { accountId, since },
      ),

    /** The newest judged messages. */
    recentScores: (accountId: number | null, limit: number) =>
      db.rows<Pick<StoredRow, 'account' | 'score' | 'verdict' | 'basis'> & { knownGood: Bit }>(
        `SELECT a.address AS account, score, verdict, basis, e.label IS 'good' AND e.source != 'folder' AS knownGood FROM (
           SELECT * FROM messages WHERE +${BOTH} AND verdict IS NOT NULL ORDER BY receivedAt DESC LIMIT @limit) m
         CROSS JOIN accounts a ON a.id = m.accountId CROSS JOIN contents c ON c.id = m.contentId
         LEFT JOIN examples e ON e.task = a.address AND e.fingerprint = c.fingerprint`,
        { accountId, limit },
      ),
  };
}
