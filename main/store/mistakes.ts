import type { Verdict } from '../../shared/mail.ts';
import type { Database } from './database.ts';

export const JUNKING_CAUSES = `('sorted', 'blocked-sender')`;

/** Each message that anything was done about, with Mailsift's own move of it to Junk and the person's first step. */
const DEALT_WITH = `
  SELECT m.accountId, m.firstVerdict, m.backlog, e.ruling, n.state, n.toId, m.targetId,
    coalesce(o.at, m.placedAt) AS at, f.role AS cameFrom,
    EXISTS (SELECT 1 FROM entries r CROSS JOIN actions x ON x.id = r.actionId WHERE r.messageId = m.id AND cause = 'returned') AS returned
  FROM (SELECT m.id FROM observations o CROSS JOIN contents c USING (fingerprint) CROSS JOIN messages m ON m.contentId = c.id
      WHERE at >= @since AND o.kind NOT IN ('found', 'kept', 'imported')
    UNION SELECT messageId FROM entries WHERE state = 'undone') dealt
  CROSS JOIN messages m ON m.id = dealt.id CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
  LEFT JOIN examples e ON e.task = a.address AND e.fingerprint = c.fingerprint
  LEFT JOIN entries n ON n.id = (SELECT min(j.id) FROM entries j CROSS JOIN actions x ON x.id = j.actionId
    WHERE j.messageId = m.id AND cause IN ${JUNKING_CAUSES} AND j.state != 'cancelled')
  LEFT JOIN observations o ON o.id = (SELECT min(id) FROM observations
    WHERE fingerprint = c.fingerprint AND task = a.address AND kind IN ('marked', 'marked-elsewhere', 'moved'))
  LEFT JOIN folders f ON f.id = o.fromId`;

/** A message counts once, by where it has ended up, so a mark that was reversed is no mistake. Merely leaving Junk is none either. */
const MISTAKE = `CASE
  WHEN state IS NOT NULL AND NOT returned AND ruling IS NOT 'spam' AND (ruling IS 'good' OR (state = 'undone' AND targetId IS NOT toId)) THEN 'falseAlarms'
  WHEN state IS NULL AND firstVerdict = 'spam' AND ruling IS 'good' AND cameFrom IS 'inbox' AND NOT backlog THEN 'falseAlarms'
  WHEN state IS NULL AND firstVerdict != 'spam' AND ruling IS 'spam' AND cameFrom IN ('inbox', 'unsure') THEN 'missedSpam' END`;

export function mistakesIn(db: Database) {
  return {
    /** How new mail was first judged, and what the person had to put right in any client, by local day. */
    days: (accountId: number | null, since: number) =>
      db.rows<{ day: string; kind: Verdict | 'missedSpam' | 'falseAlarms'; count: number }>(
        `SELECT date(at / 1000, 'unixepoch', 'localtime') AS day, kind, count(*) AS count FROM (
           SELECT firstSeenAt AS at, firstVerdict AS kind, accountId FROM messages WHERE NOT backlog
           UNION ALL SELECT at, ${MISTAKE}, accountId FROM (${DEALT_WITH}))
         WHERE at >= @since AND kind IS NOT NULL AND (@accountId IS NULL OR accountId = @accountId) GROUP BY day, kind`,
        { accountId, since },
      ),
  };
}
