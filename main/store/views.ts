import { basesWith } from '../../shared/basis.ts';
import type { Kind } from '../../shared/kinds.ts';
import type { ListQuery, MessageRow, ViewCounts } from '../../shared/review.ts';
import { type Membership, MEMBERSHIPS, type View } from '../../shared/views.ts';
import { type Bit, type Database, IN_LIST, listOf } from './database.ts';
import { WARNINGS, warningsIn } from './impostors.ts';
import { sqlList } from './verdicts.ts';

const inRoles = (...roles: string[]) =>
  `targetId IN (SELECT id FROM folders WHERE role IN ${sqlList(roles)} AND (@accountId IS NULL OR accountId = @accountId))`;
const [INBOX, FOLLOWED] = [inRoles('inbox'), inRoles('inbox', 'junk', 'unsure')];
/** Spam that has arrived since its account's spam was last reviewed. */
const FRESH = `verdict = 'spam' AND backlog = 0 AND basis != 'correction'
  AND firstSeenAt > (SELECT spamReviewedAt FROM accounts WHERE id = accountId)`;
const NEWEST = 'receivedAt DESC, id DESC';

/** For a message in Junk: Mailsift's model put it there, and has since changed its mind or was barely sure. */
const isLikelyMistake = (
  m: string,
) => `((${m}.verdict != 'spam' OR (${m}.closeCall AND ${m}.basis = 'model')) AND ${m}.basis != 'impostor'
  AND EXISTS (SELECT 1 FROM entries e CROSS JOIN actions x ON x.id = actionId
    WHERE messageId = ${m}.id AND toId = ${m}.targetId AND x.cause = 'sorted' AND e.state IN ('pending', 'done')))`;

/** Each way has an index of its own, so that a large Junk is not gone through. */
const LIKELY_MISTAKES = ["verdict = 'unsure'", 'closeCall']
  .map((way) => `SELECT id FROM messages m WHERE ${inRoles('junk')} AND ${way} AND ${isLikelyMistake('m')}`)
  .join(' UNION ALL ');

/** The folders and verdicts come first and by themselves, so that an index can serve them. */
function conditionOf(memberships: Membership[]): string {
  const folders = [...new Set(memberships.map(({ folder }) => folder))];
  const verdicts = [...new Set(memberships.flatMap(({ verdict }) => verdict ?? []))];
  const ways = memberships.map(({ folder, verdict, leansToSpam, scoreAtMost, backlog, awaited }) =>
    [
      verdicts.length > 1 && `verdict = '${verdict}'`,
      leansToSpam !== undefined && `(score > 0) = ${Number(leansToSpam)}`,
      scoreAtMost !== undefined && `score <= ${scoreAtMost}`,
      backlog && 'backlog = 1',
      awaited && 'NOT kept',
      memberships.filter((other) => other.verdict === verdict).length < folders.length && inRoles(folder),
    ]
      .filter(Boolean)
      .join(' AND '),
  );
  const verdictTest = verdicts.length > 1 ? `IN ${sqlList(verdicts)}` : `= '${verdicts[0]}'`;
  return [
    inRoles(...folders),
    verdicts.length > 0 && `verdict ${verdictTest}`,
    ways[0] && `(${[...new Set(ways)].join(' OR ')})`,
  ]
    .filter(Boolean)
    .join(' AND ');
}

const whereIn = (view: View, kind?: Kind) =>
  (view === 'rescue'
    ? `id IN (SELECT id FROM messages WHERE ${conditionOf(MEMBERSHIPS.rescue)} UNION ALL ${LIKELY_MISTAKES})`
    : conditionOf(MEMBERSHIPS[view])) +
  (view === 'category' ? ' AND category = @category' : '') +
  (kind ? ' AND kind = @kind' : '');

/** Each view's order, and the indexes that hold all it needs to be ordered and counted. */
const VIEWS: Record<View, { order: string; orderedBy?: string; countedBy?: string }> = {
  inbox: { order: NEWEST, orderedBy: 'messagesByDate' },
  category: { order: NEWEST },
  unsure: { order: `basis = 'unreadable', abs(score), ${NEWEST}` },
  spam: {
    order: `verdict = 'spam', basis IN ${sqlList(basesWith('settled'))}, score`,
    orderedBy: 'messagesInSpamOrder',
    countedBy: 'messagesInSpamOrder',
  },
  rescue: {
    order: `NOT ${isLikelyMistake('messages')}, verdict != 'good', iif(verdict = 'good', 0, score), receivedAt`,
  },
  'found-spam': { order: 'score' },
  'found-good': { order: 'score DESC' },
};

const indexedBy = (index?: string) => (index ? `INDEXED BY ${index}` : '');

export type StoredRow = Omit<
  MessageRow,
  'ids' | 'inJunk' | 'unread' | 'fresh' | 'urgent' | 'likelyMistake'
> & {
  likelyMistake: Bit;
  inJunk: Bit;
  flags: number;
  uid: number | null;
};

const SELECT_ROWS = `
  SELECT m.id, m.accountId, a.address AS account, f.path AS folder, f.role IS 'junk' AS inJunk, m.uid,
    (SELECT path FROM folders WHERE id = m.folderId) AS serverFolder, c.fromName, c.fromAddress, c.subject, c.snippet,
    m.receivedAt, m.flags, m.score, coalesce(m.verdict, 'unsure') AS verdict, m.basis, m.authentication, m.kind, m.category,
    ${WARNINGS} AS warnings, f.role IS 'junk' AND ${isLikelyMistake('m')} AS likelyMistake
  FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
  CROSS JOIN folders f ON f.id = m.targetId`;

/** The lists that people look at. */
export function viewsIn(db: Database) {
  const total = ({ view, accountId, kind, category = '' }: ListQuery) =>
    db.count(
      `SELECT count(*) FROM messages ${indexedBy(VIEWS[view][kind ? 'orderedBy' : 'countedBy'])} WHERE ${whereIn(view, kind)}`,
      {
        accountId,
        kind,
        category,
      },
    );
  const count = (view: View, accountId: number) => total({ view, accountId });
  return {
    total,

    /** A view's messages in order, with the keys that group near-identical ones where asked for. */
    order(
      { view, accountId, kind, category = '' }: ListQuery,
      { withGroups = false, offset = 0, limit = -1 } = {},
    ): [ids: number[], groupKeys?: number[]] {
      const { order, orderedBy } = VIEWS[view];
      return db.json(
        `SELECT json_array(json_group_array(id) ${withGroups ? ', json_group_array(groupKey)' : ''})
         FROM (SELECT id ${withGroups ? ', groupKey' : ''} FROM messages ${indexedBy(orderedBy)}
           WHERE ${whereIn(view, kind)} ORDER BY ${order} ${limit < 0 ? '' : 'LIMIT @limit OFFSET @offset'})`,
        { accountId, kind, category, offset, limit },
      );
    },

    rows: (ids: number[]): StoredRow[] =>
      db
        .rows<Omit<StoredRow, 'warnings'> & { warnings: string | null }>(
          `${SELECT_ROWS} WHERE m.id ${IN_LIST}`,
          listOf(ids),
        )
        .map((row) => Object.assign(row, { warnings: warningsIn(row.warnings) })),

    /** Every message that the server holds in an Inbox, Junk or the folder for unsure mail, newest first. */
    onServer: (accountId: number | null) =>
      db.column<number>(
        `SELECT id FROM messages WHERE targetId IS NOT NULL AND ${FOLLOWED.replace('targetId', 'folderId')} ORDER BY ${NEWEST}`,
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
      freshSpam: db.count(`SELECT count(*) FROM messages WHERE ${FOLLOWED} AND ${FRESH}`, { accountId }),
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

    /** The newest judged messages. */
    recentScores: (accountId: number | null, limit: number) =>
      db.rows<Pick<StoredRow, 'id' | 'score' | 'verdict'> & { knownGood: Bit }>(
        `SELECT m.id, score, verdict, e.label IS 'good' AND e.source != 'folder' AS knownGood FROM (
           SELECT * FROM messages WHERE +${FOLLOWED} AND verdict IS NOT NULL ORDER BY receivedAt DESC LIMIT @limit) m
         CROSS JOIN accounts a ON a.id = m.accountId CROSS JOIN contents c ON c.id = m.contentId
         LEFT JOIN examples e ON e.task = a.address AND e.fingerprint = c.fingerprint`,
        { accountId, limit },
      ),
  };
}
