import type { ImapFlowError } from 'imapflow';
import { Problem } from '../../shared/problem.ts';
import { loginRefusal } from './login-refusal.ts';

/** Refusals that pass by themselves, even when they answer a login. */
const BUSY_CODES = ['UNAVAILABLE', 'LIMIT', 'INUSE', 'THROTTLED'];
const BUSY_TEXT = /too many|bandwidth|try again later|temporar/i;

/** The server answered, and would not do it. Asking for something else may still work. */
export const isRefusal = (error: unknown): error is Problem =>
  error instanceof Problem && error.code === 'server-refused';

/** For work on a folder that the account can do without: a server may list one and refuse to open it. */
export function ignoreRefusal(error: unknown): void {
  if (!isRefusal(error)) throw error;
}

/** Names the cause of an imapflow failure. */
export function imapProblem(cause: unknown, host: string): Problem {
  if (cause instanceof Problem) return cause;
  const error = (cause ?? {}) as Partial<ImapFlowError>;
  const { code = '', serverResponseCode = '' } = error;
  const detail = error.responseText ?? error.reason ?? (error.message || code || 'no reason given');
  const answered = { host, said: detail };

  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return new Problem('unknown-host', { host }, { cause });
  }
  // Gmail reports its download limit under OVERQUOTA too.
  if ((serverResponseCode === 'OVERQUOTA' || /quota/i.test(detail)) && !/bandwidth/i.test(detail)) {
    return new Problem('mailbox-full', answered, { cause });
  }
  const busy = serverResponseCode !== 'AUTHENTICATIONFAILED' && BUSY_TEXT.test(detail);
  if (code === 'ETHROTTLE' || BUSY_CODES.includes(serverResponseCode) || busy) {
    return new Problem('throttled', answered, { cause });
  }
  if (error.authenticationFailed) {
    return loginRefusal(host, serverResponseCode, error.responseText, cause);
  }
  if (code.startsWith('ERR_SSL') || (error.tlsFailed && !code)) {
    return new Problem('no-encryption', { host }, { cause });
  }
  if (error.responseStatus) return new Problem('server-refused', answered, { cause });
  return new Problem('offline', { host, detail }, { cause });
}
