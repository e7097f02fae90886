import { type Database, IN_LIST, listOf } from './database.ts';

export interface Whereabouts {
  id: number;
  accountId: number;
  fingerprint: string;
  size: number;
  receivedAt: number;
  folderId: number | null;
  uid: number | null;
  lostAt: number | null;
}

/** Where good examples lie once they have left the Inbox, which tells filed mail from deleted. */
export function whereaboutsIn(db: Database) {
  return {
    put: (place: Omit<Whereabouts, 'id' | 'lostAt'>) =>
      db.run(
        `INSERT OR REPLACE INTO whereabouts
         VALUES (NULL, @accountId, @fingerprint, @size, @receivedAt, @folderId, @uid, NULL)`,
        place,
      ),

    update: (id: number, change: Partial<Whereabouts>) => db.update('whereabouts', id, change),

    uidsIn: (folderId: number) =>
      db.column<number>('SELECT uid FROM whereabouts WHERE folderId = ?', folderId),

    unlinkAt: (folderId: number, uids: number[]) =>
      db.run(
        `UPDATE whereabouts SET folderId = NULL, uid = NULL WHERE folderId = ? AND uid ${IN_LIST}`,
        folderId,
        listOf(uids),
      ),

    /** Those to look for. A lost one may yet be taken out of the trash. */
    unplaced: (accountId: number) =>
      db.rows<Whereabouts>('SELECT * FROM whereabouts WHERE folderId IS NULL AND accountId = ?', accountId),
  };
}
