import { getDomain } from 'tldts';

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1);
}

/** The part of a host name that someone registered, so that mx1 and mx2 of one domain are one. */
export function organisationOf(host: string): string {
  return getDomain(host, { allowPrivateDomains: true, extractHostname: false }) ?? host;
}
