import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { reportOf } from '../../shared/problem.ts';

const MAX_BYTES = 1024 * 1024;

/** Only numbers and a failure's kind can be logged, so mail text and secrets have no way in. */
export type Log = (event: string, counts: Record<string, number>, error?: unknown) => void;

/** Where an unexpected error arose, without its message, which might quote mail. */
function framesOf(error: unknown): string[] {
  if (!(error instanceof Error)) return [];
  const frames = error.stack?.split(error.message).at(-1) ?? '';
  return (frames.match(/[\w.-]+\.[cm]?[jt]s:\d+/g) ?? []).slice(0, 6);
}

/** Writes `mailsift.log`, and keeps one earlier file beside it. */
export function openLog(home: string): Log {
  const path = join(home, 'mailsift.log');
  return (event, counts, error) => {
    const problem = error === undefined ? undefined : reportOf(error).code;
    const frames = problem === 'unexpected' ? framesOf(error) : undefined;
    const line = JSON.stringify({ at: new Date().toISOString(), event, ...counts, problem, frames });
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) renameSync(path, `${path}.1`);
      appendFileSync(path, `${line}\n`, { mode: 0o600 });
    } catch {
      // A log that cannot be written must not stop the sorting.
    }
  };
}
