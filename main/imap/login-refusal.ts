import { Problem } from '../../shared/problem.ts';

/** Servers have no codes for most of these, so their words decide which advice goes with them. */
const REASONS = [
  ['wrong-password/imap-off', /\bIMAP\b.{0,30}\b(disabled|not enabled)|not enabled for IMAP|enable IMAP/i],
  ['wrong-password/app-password', /app(lication)?([- ]specific)? password/i],
  ['wrong-password/expired', /^EXPIRED |password.{0,20}expired/i],
  [
    'wrong-password/unknown-user',
    /(unknown|no such) user(?!.* or )|user.{0,20}(not found|not exist)(?!.* or )/i,
  ],
] as const;

/** Why a login was refused. Without words of the server, it offered no way to log in that Mailsift could use. */
export function loginRefusal(host: string, code: string, said: string | undefined, cause: unknown): Problem {
  if (said === undefined) return new Problem('wrong-password/no-method', { host }, { cause });
  const [key] = REASONS.find(([, words]) => words.test(`${code} ${said}`)) ?? (['wrong-password'] as const);
  return new Problem(key, { host, said }, { cause });
}
