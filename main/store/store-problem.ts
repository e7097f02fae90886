import { Problem } from '../../shared/problem.ts';

/** Turns a failure of the disk or the database into a problem that names it; passes anything else through. */
export function withStoreCause(error: unknown): unknown {
  const code = String((error as { code?: unknown } | null)?.code);
  const options = { cause: error };
  if (/^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT|EFBIG)$/.test(code)) {
    return new Problem('disk-full', {}, options);
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return new Problem('damaged-database', {}, options);
  }
  return error;
}
