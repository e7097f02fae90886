import type { Label, LabelSource } from '../../shared/mail.ts';
import type { SentMail } from '../../shared/observations.ts';
import { type Bit, type Database, IN_LIST, listOf } from './database.ts';

type Sending = SentMail & { inSent: Bit; answeredLabel: Label | null; answeredSource: LabelSource | null };

const IN_SENT = `(s.folderId IS NULL OR f.role IS 'sent')`;
const SELECT = `SELECT s.*, ${IN_SENT} AS inSent, e.label AS answeredLabel, e.source AS answeredSource FROM sentMail s
  LEFT JOIN folders f ON f.id = s.folderId LEFT JOIN examples e ON e.task = s.task AND e.fingerprint = answers`;

/** What lay in folders while they were taken for Sent. */
export function sentIn(db: Database) {
  return {
    /** It takes the place of any record of the same sending, which may have come with less detail. */
    add(sent: SentMail): void {
      const { task, messageId, recipient, sentAt } = sent;
      db.run(
        `DELETE FROM sentMail WHERE rowid IN (
           SELECT rowid FROM sentMail WHERE recipient = @recipient AND task = @task AND sentAt = @sentAt AND messageId IN ('', @messageId)
           UNION ALL SELECT rowid FROM sentMail WHERE recipient = '' AND task = @task AND sentAt = 0 AND messageId = @messageId)
         AND (folderId IS NULL OR folderId IS @folderId)`,
        { task, messageId, recipient, sentAt, folderId: sent.folderId },
      );
      db.run(
        `INSERT INTO sentMail VALUES
           (@task, @folderId, @messageId, @author, @recipient, @sentAt, @mayBeReceived, @answers, @answersSpam)`,
        { ...sent, mayBeReceived: Number(sent.mayBeReceived), answersSpam: Number(sent.answersSpam) },
      );
    },

    inSent: () => db.rows<Sending>(`${SELECT} WHERE ${IN_SENT}`),

    to: (task: string, address: string) =>
      db.rows<Sending>(`${SELECT} WHERE recipient = ? AND s.task = ?`, address, task),

    /** One for each way in which an address has been the author. */
    by: (task: string, address: string) =>
      db.rows<Sending>(
        `${SELECT} WHERE author = ? AND s.task = ? GROUP BY s.folderId, mayBeReceived`,
        address,
        task,
      ),

    withIds: (messageIds: string[]) =>
      db.rows<Sending>(`${SELECT} WHERE messageId ${IN_LIST}`, listOf(messageIds)),

    /** Those who were written to in answer to some messages. */
    answeredTo: (task: string, fingerprints: string[]) =>
      db.column<string>(
        `SELECT DISTINCT recipient FROM sentMail INDEXED BY sentMailByAnswer WHERE answers ${IN_LIST} AND answers IS NOT NULL AND task = ?`,
        listOf(fingerprints),
        task,
      ),

    /** The received message with this id, and whether it lies in Junk or is called spam. */
    answered: (accountId: number, messageId: string) =>
      db.row<Pick<SentMail, 'answers' | 'answersSpam'>>(
        `SELECT fingerprint AS answers, m.verdict IS 'spam' OR m.modelVerdict IS 'spam' OR f.role IS 'junk' AS answersSpam
         FROM contents c CROSS JOIN messages m ON m.contentId = c.id CROSS JOIN folders f ON f.id = m.folderId
         WHERE c.messageId = ? AND c.messageId != '' AND m.accountId = ?`,
        messageId,
        accountId,
      ),
  };
}
