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

export const makeAFlood = (signUps: Arrival[]): boolean =>
  new Set(signUps.map(({ fromAddress }) => organisationOf(domainOf(fromAddress)))).size >= FLOOD.sites;
