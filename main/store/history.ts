import { Flag } from '../../shared/flags.ts';
import type { SenderHistory } from '../../shared/sender-history.ts';
import { type Database, IN_LIST, listOf } from './database.ts';

interface Received {
  id: number;
  accountId: number;
  contentId: number;
  task: string;
  sender: string;
  receivedAt: number;
}

type Counts = Omit<SenderHistory, 'firstContact' | 'writtenTo'> & { firstAt: number; firstContent: number };

const NO_SENDER = { firstContact: true, received: 0, read: 0, answered: 0, junked: 0, writtenTo: 0 };

/**
 * Each message once, however many copies it has. An example stands in for one that has left the server.
 * Servers date mail to the second, so within one the UID tells which came first.
 */
const COUNTS = `
  SELECT count(*) AS received, total(read) AS read, total(answered) AS answered, total(junked) AS junked, min(at) AS firstAt,
    id AS firstContent
  FROM (SELECT c.id, max(m.flags & ${Flag.seen} > 0) AS read, max(m.flags & ${Flag.answered} > 0) AS answered,
      e.label IS 'spam' AS junked, coalesce(min(m.receivedAt + coalesce(m.uid, 0) % 1000), e.receivedAt) AS at
    FROM contents c LEFT JOIN messages m ON m.contentId = c.id AND +m.accountId = @accountId
    LEFT JOIN examples e ON e.task = @task AND e.fingerprint = c.fingerprint AND e.label IS NOT NULL
    WHERE c.fromAddress = @sender AND (m.id IS NOT NULL OR e.label IS NOT NULL) GROUP BY c.id)`;

const WRITTEN = `
  SELECT count(DISTINCT messageId) AS writtenTo, min(sentAt) AS firstAt FROM sentMail s LEFT JOIN folders f ON f.id = s.folderId
  WHERE recipient = @sender AND task = @task AND (s.folderId IS NULL OR f.role IS 'sent')`;

export function historyIn(db: Database) {
  /** Gives the history of each of one sender's messages. */
  function ofSender({ accountId, task, sender }: Received): (message: Received) => SenderHistory {
    if (!sender) return () => NO_SENDER;
    const { firstAt, firstContent, ...counts } = db.row<Counts>(COUNTS, { accountId, task, sender })!;
    const sent = db.row<{ writtenTo: number; firstAt: number | null }>(WRITTEN, { task, sender })!;
    const wroteFirst = (sent.firstAt ?? Infinity) < firstAt;
    return ({ contentId }) => ({
      ...counts,
      writtenTo: sent.writtenTo,
      firstContact: contentId === firstContent && !wroteFirst,
    });
  }

  return {
    /** By message id. The work grows with all the mail of their senders. */
    of(ids: number[]): Map<number, SenderHistory> {
      const messages = db.rows<Received>(
        `SELECT m.id, m.accountId, m.contentId, a.address AS task, c.fromAddress AS sender, m.receivedAt
         FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
         WHERE m.id ${IN_LIST}`,
        listOf(ids),
      );
      const bySender = Map.groupBy(messages, ({ accountId, sender }) => `${accountId} ${sender}`);
      return new Map(
        [...bySender.values()].flatMap((mail) => {
          const historyOf = ofSender(mail[0]);
          return mail.map((message) => [message.id, historyOf(message)] as const);
        }),
      );
    },
  };
}
