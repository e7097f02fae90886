import type { Database } from './database.ts';
import { type Message, SELECT_MESSAGES } from './messages.ts';

/** What is done for a person who is away from the window. */
export function awayIn(db: Database) {
  return {
    /** The accounts that have unsure mail put in a folder. */
    tasks: () => db.column<string>('SELECT task FROM unsureFolders'),

    setUnsureFolder: (task: string, on: boolean) =>
      db.run(
        on ? 'INSERT OR IGNORE INTO unsureFolders VALUES (?)' : 'DELETE FROM unsureFolders WHERE task = ?',
        task,
      ),

    /** The judged mail that Mailsift itself put in a folder. */
    placedIn: (folderId: number) =>
      db.rows<Message>(
        `${SELECT_MESSAGES} WHERE m.targetId = ? AND m.folderId = m.targetId AND m.uid IS NOT NULL AND NOT m.stale
           AND (SELECT toId = m.targetId AND state = 'done' FROM entries WHERE messageId = m.id ORDER BY id DESC)`,
        folderId,
      ),
  };
}
