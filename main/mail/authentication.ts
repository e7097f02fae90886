import type { Authentication, AuthenticationClaim } from '../../shared/mail.ts';
import { organisationOf } from './domains.ts';

/** Fewer messages than this could all come from one forger. */
const MIN_MESSAGES = 5;
/** Not all, since a server may add no header to mail from its own users. */
const MIN_SHARE = 0.8;

/** A name without a domain, such as NetEase's `gzmx2`, is one machine's among many, so all count as one. */
export function operatorOf(server: string): string {
  return server === '' || server.includes('.') ? organisationOf(server) : 'unqualified';
}

/**
 * What the account's own server found. Anyone can write such a header, so it counts only on top and under
 * one of `ownServers`. A failure counts under any name, since nobody gains by forging one.
 */
export function authenticationOf(
  claims: AuthenticationClaim[],
  ownServers: string[],
): { result: Authentication; signsUnsubscribe: boolean } {
  const top = claims.at(0);
  if (top && ownServers.some((server) => operatorOf(server) === operatorOf(top.server))) {
    return { result: top.result, signsUnsubscribe: top.signsUnsubscribe };
  }
  return {
    result: top?.result === 'fail' ? 'fail' : 'none',
    signsUnsubscribe: false,
  };
}

/** Learns the account's own server from received mail: the one whose header tops nearly all of it. */
export function ownServersOf(claimsOfRecentMail: AuthenticationClaim[][]): string[] {
  const tops = claimsOfRecentMail.flatMap((claims) => claims.slice(0, 1));
  const needed = Math.max(MIN_MESSAGES, claimsOfRecentMail.length * MIN_SHARE);
  return [...Map.groupBy(tops, ({ server }) => operatorOf(server))]
    .filter(([, claims]) => claims.length >= needed)
    .map(([organisation]) => organisation);
}
