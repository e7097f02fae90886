import type { FolderInfo, FolderRole } from '../../shared/accounts.ts';
import type { Label } from '../../shared/mail.ts';
import type { Bit, Database } from './database.ts';

/** See the `folders` table for what the marks mean. */
export interface Folder {
  id: number;
  accountId: number;
  path: string;
  onServer: Bit;
  role: FolderRole | null;
  assignedRole: FolderRole | null;
  foundRole: FolderRole | null;
  ambiguous: Bit;
  ordinary: Bit;
  category: FolderInfo['category'];
  uidValidity: number;
  formerValidity: number;
  storedBelow: number;
  backlogBelow: number;
  modseq: string | null;
  statusValidity: number;
  statusUidNext: number;
  statusCount: number;
  searchedBelow: number;
  sampledBelow: number;
  keptMeaning: Label | 'nothing' | null;
  checkedStatus: string;
}

/** What the person has chosen for a folder. */
export type FolderChoice = { task: string } & Pick<Folder, 'path' | 'assignedRole' | 'category'>;

type FolderChange = { [Column in keyof Folder]?: Folder[Column] extends Bit ? boolean : Folder[Column] };

/** The Inbox and Junk are followed message by message; other folders are only skimmed. */
export const isFollowed = ({ role }: Pick<Folder, 'role'>): boolean =>
  role === 'inbox' || role === 'junk' || role === 'unsure';

const FOLDER_REFERENCES = [
  ['messages', 'folderId'],
  ['messages', 'targetId'],
  ['entries', 'fromId'],
  ['entries', 'toId'],
  ['observations', 'folderId'],
  ['observations', 'fromId'],
  ['lessons', 'folderId'],
  ['sentMail', 'folderId'],
];

export function foldersIn(db: Database) {
  const get = (id: number) => db.row<Folder>('SELECT * FROM folders WHERE id = ?', id) as Folder;
  return {
    get,

    of: (accountId: number) =>
      db.rows<Folder>('SELECT * FROM folders WHERE accountId = ? ORDER BY path', accountId),

    withRole: (accountId: number, role: FolderRole) =>
      db.row<Folder>('SELECT * FROM folders WHERE accountId = ? AND role = ?', accountId, role),

    /** A folder that is not known yet starts as one that the server lacks. */
    ensure(accountId: number, path: string): Folder {
      const known = db.value<number>(
        'SELECT id FROM folders WHERE accountId = ? AND path = ?',
        accountId,
        path,
      );
      return get(
        known ??
          db.insert('INSERT INTO folders (accountId, path, onServer) VALUES (?, ?, 0)', accountId, path),
      );
    },

    update: (id: number, change: FolderChange) => db.update('folders', id, change),

    choices: () =>
      db.rows<FolderChoice>(
        `SELECT address AS task, path, assignedRole, category FROM folders CROSS JOIN accounts a ON a.id = accountId
         WHERE assignedRole IS NOT NULL OR category IS NOT NULL UNION ALL SELECT * FROM carriedFolders`,
      ),

    carry: (choice: FolderChoice) =>
      db.run('INSERT OR REPLACE INTO carriedFolders VALUES (@task, @path, @assignedRole, @category)', choice),

    takeCarried: (task: string) =>
      db.rows<FolderChoice>('DELETE FROM carriedFolders WHERE task = ? RETURNING *', task),

    leftovers: (id: number) => db.column<number>('SELECT uid FROM leftovers WHERE folderId = ?', id),
    addLeftover: (id: number, uid: number) =>
      db.run('INSERT OR IGNORE INTO leftovers VALUES (?, ?)', id, uid),
    removeLeftover: (id: number, uid: number) =>
      db.run('DELETE FROM leftovers WHERE folderId = ? AND uid = ?', id, uid),

    /** Hands everything over from a folder that the server lacks to the one that has taken its role. */
    merge(fromId: number, toId: number): void {
      for (const [table, column] of FOLDER_REFERENCES)
        db.run(`UPDATE OR REPLACE ${table} SET ${column} = ? WHERE ${column} = ?`, toId, fromId);
    },

    /** Forgets every UID of a folder, so that its messages are recognised anew by fingerprint. */
    unlink(id: number): void {
      db.run('UPDATE messages SET uid = NULL WHERE folderId = ?', id);
      db.run('DELETE FROM leftovers WHERE folderId = ?', id);
      db.run('UPDATE whereabouts SET folderId = NULL, uid = NULL WHERE folderId = ?', id);
      db.update('folders', id, { uidValidity: 0, storedBelow: 0, modseq: null });
    },
  };
}
