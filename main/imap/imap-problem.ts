import { Problem } from '../../shared/problem.ts';

interface ImapError {
  message?: string;
  code?: string;
  responseStatus?: string;
  responseText?: string;
  /** What the server said as it closed the connection. */
  reason?: string;
  serverResponseCode?: string;
  authenticationFailed?: boolean;
  tlsFailed?: boolean;
}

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
  const error = (cause ?? {}) as ImapError;
  const { code = '', serverResponseCode = '' } = error;
  const detail = error.responseText ?? error.reason ?? (error.message || code || 'no reason given');
  const problem = (kind: Problem['code'], message: string) => new Problem(kind, message, { cause });

  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return problem('unknown-host', `Unknown host ${host}: check the name and your network.`);
  }
  // Gmail reports its download limit under OVERQUOTA too.
  if ((serverResponseCode === 'OVERQUOTA' || /quota/i.test(detail)) && !/bandwidth/i.test(detail)) {
    return problem('mailbox-full', `The mailbox on ${host} is full, so mail cannot be moved: ${detail}`);
  }
  const busy = serverResponseCode !== 'AUTHENTICATIONFAILED' && BUSY_TEXT.test(detail);
  if (code === 'ETHROTTLE' || BUSY_CODES.includes(serverResponseCode) || busy) {
    return problem('throttled', `${host} is busy and asks to wait: ${detail}`);
  }
  if (error.authenticationFailed) {
    return problem('wrong-password', `Wrong password or user name: ${host} refused the login (${detail})`);
  }
  if (code.startsWith('ERR_SSL') || (error.tlsFailed && !code)) {
    return problem(
      'no-encryption',
      `${host} does not offer the encryption that is set for this port, so no password was sent.`,
    );
  }
  if (error.responseStatus) return problem('server-refused', `${host} refused a request: ${detail}`);
  return problem('offline', `Cannot reach ${host}: ${detail}`);
}
