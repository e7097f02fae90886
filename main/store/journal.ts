import type { Bit, Database } from './database.ts';

export interface JournalEntry {
  messageId: number;
  targetId: number;
  /** The target as it stood before the move: the copy, if there is one, has a UID from `uidNext` on. */
  uidValidity: number;
  uidNext: number;
  /** The original's date on the server, which its copy should keep. */
  receivedAt: number;
  /** The server said that it made the copy. */
  acknowledged: Bit;
}

export function journalIn(db: Database) {
  return {
    of: (accountId: number) =>
      db.rows<JournalEntry>(
        'SELECT j.* FROM journal j CROSS JOIN messages m ON m.id = messageId WHERE accountId = ?',
        accountId,
      ),

    begin: (entry: Omit<JournalEntry, 'acknowledged'>) =>
      db.run(
        'INSERT INTO journal VALUES (@messageId, @targetId, @uidValidity, @uidNext, @receivedAt, 0)',
        entry,
      ),

    acknowledge: (messageId: number) =>
      db.run('UPDATE journal SET acknowledged = 1 WHERE messageId = ?', messageId),

    /** Keeps a move whose original the server will not remove. From now on `uidNext` is the copy's very UID. */
    keepUnfinished: (messageId: number, uidValidity: number, copyUid: number) =>
      db.run(
        'UPDATE journal SET uidValidity = ?, uidNext = ?, acknowledged = 1 WHERE messageId = ?',
        uidValidity,
        copyUid,
        messageId,
      ),

    /** The copies that such moves have made in a folder. Recovery leaves no other move in the journal. */
    copiesIn: (folderId: number) =>
      db.column<number>(
        'SELECT uidNext FROM journal j CROSS JOIN folders f ON id = targetId WHERE id = ? AND j.uidValidity = f.uidValidity',
        folderId,
      ),

    end: (messageId: number) => db.run('DELETE FROM journal WHERE messageId = ?', messageId),
  };
}
