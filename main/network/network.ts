import net from 'node:net';
import tls from 'node:tls';

/** Node's own 250 ms drops each of a host's addresses before a slow link can answer. This allows two lost packets. */
const ADDRESS_PATIENCE_MS = 4000;

let trustsSystem = false;

export function allowSlowLinks(): void {
  net.setDefaultAutoSelectFamilyAttemptTimeout(ADDRESS_PATIENCE_MS);
}

/**
 * Call it before a connection to a host that the usual authorities must vouch for. Node knows only those that it
 * ships with, and not a company's own. Reading the system's takes a moment, so start-up does not.
 */
export function prepareNetwork(): void {
  allowSlowLinks();
  if (trustsSystem) return;
  trustsSystem = true;
  tls.setDefaultCACertificates([
    ...new Set([...tls.getCACertificates(), ...tls.getCACertificates('system')]),
  ]);
}
