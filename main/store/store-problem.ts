import { Problem } from '../../shared/problem.ts';

/** Turns a failure of the disk or the database into a problem that names it; passes anything else through. */
export function withStoreCause(error: unknown): unknown {
  const code = String((error as { code?: unknown } | null)?.code);
  const options = { cause: error };
  if (/^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT|EFBIG)$/.test(code)) {
    const message =
      'The disk is full, so nothing can be saved. No mail was lost: free some space and try again.';
    return new Problem('disk-full', message, options);
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    const message =
      'The database is damaged. Your mail is safe on its server. Restore mailsift.db in the data folder from a backup, or move it away to start again.';
    return new Problem('damaged-database', message, options);
  }
  return error;
}
