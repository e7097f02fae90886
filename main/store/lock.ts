import { closeSync, existsSync, openSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

/**
 * Takes an exclusive lock and gives the way to release it, or null while another holds it. SQLite's file
 * lock works on every platform, and the system releases it when the process dies.
 */
export function tryLock(path: string): (() => void) | null {
  // Closing any descriptor of a file drops this process's locks on it, so open it only to create it.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  const holder = new Sqlite(path, { timeout: 0 });
  try {
    holder.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => holder.close();
  } catch (error) {
    holder.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
}
