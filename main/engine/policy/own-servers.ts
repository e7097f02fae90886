import type { AuthenticationClaim } from '../../../shared/mail.ts';
import { operatorOf, ownServersOf } from '../../mail/authentication.ts';

export const SERVER_EVIDENCE = 100;
const LATEST = 10;
/** A known name that tops fewer than this many of so much recent mail could only come from a forger. */
const STILL_IN_USE = { times: 3, among: 30 };
const NEARLY_ALL = 0.8;

/**
 * The account's own server, by the claims of the Inbox's latest mail, newest first. Where nearly all mail has
 * such a header, no sender's can be on top, so the last few are enough to show a new name.
 */
export function ownServersNow(recent: AuthenticationClaim[][], known: string[]): string[] {
  const claimed = recent.filter((claims) => claims.length > 0);
  const latest = claimed.length >= NEARLY_ALL * recent.length ? ownServersOf(claimed.slice(0, LATEST)) : [];
  const found = latest.length > 0 ? latest : ownServersOf(recent);
  if (found.length > 0) return found;
  if (recent.length < STILL_IN_USE.among) return known;
  const tops = recent.slice(0, STILL_IN_USE.among).flatMap((claims) => claims.slice(0, 1));
  return known.filter(
    (name) =>
      tops.filter(({ server }) => operatorOf(server) === operatorOf(name)).length >= STILL_IN_USE.times,
  );
}
