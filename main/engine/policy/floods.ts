import { type Basis, hasTrait } from '../../../shared/basis.ts';
import { domainOf, organisationOf } from '../../mail/domains.ts';
import { readsLikeSignUp } from '../../mail/sign-ups.ts';
import { DAY } from '../time.ts';

/** Nobody signs up to so many sites in this time. */
export const FLOOD = { sites: 25, within: DAY };

interface Arrival {
  fromAddress: string;
  subject: string;
  snippet: string;
  basis: Basis;
  receivedAt: number;
  /** The account had mail from this address before the period. */
  isKnown: boolean | number;
}

export const isFromKnownSender = ({ isKnown, basis }: Pick<Arrival, 'isKnown' | 'basis'>): boolean =>
  Boolean(isKnown) || hasTrait(basis, 'trusted');

/** A stranger's order confirmation may be the very message that is being hidden, so only sign-ups count. */
export const isSignUp = (arrival: Arrival): boolean =>
  !isFromKnownSender(arrival) &&
  !hasTrait(arrival.basis, 'settled') &&
  readsLikeSignUp(arrival.subject, arrival.snippet);

/** The sign-ups from the start of a flood on, or none. One sync may fetch weeks of mail, so the server's dates count. */
export function floodAmong<Mail extends Arrival>(signUps: Mail[]): Mail[] {
  const inOrder = signUps.toSorted((a, b) => a.receivedAt - b.receivedAt);
  // Each site's latest date, with the longest silent first.
  const sites = new Map<string, number>();
  for (const { fromAddress, receivedAt } of inOrder) {
    const [site, since] = [organisationOf(domainOf(fromAddress)), receivedAt - FLOOD.within];
    sites.delete(site);
    sites.set(site, receivedAt);
    for (const [other, at] of sites) if (at < since) sites.delete(other);
    if (sites.size >= FLOOD.sites) return inOrder.filter((mail) => mail.receivedAt >= since);
  }
  return [];
}
