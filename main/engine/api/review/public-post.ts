import { lookup as systemLookup } from 'node:dns/promises';
import { request } from 'node:https';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Problem } from '../../../../shared/problem.ts';
import { prepareNetwork } from '../../../network/network.ts';
import { SECOND } from '../../time.ts';

const BODY = 'List-Unsubscribe=One-Click';
const TIMEOUT = 20 * SECOND;
/** Some proxies answer every name with an address from here, and look the name up themselves. */
const PROXY_ADDRESSES = ipaddr.parseCIDR('198.18.0.0/15');

const standsForName = (address: string) =>
  ipaddr.IPv4.isValid(address) && ipaddr.parse(address).match(PROXY_ADDRESSES);

/** Mail must not be able to make this computer call into its own network. */
export function refusePrivateHost(host: string): void {
  const literal = host.replace(/^\[|\]$/g, '');
  const isPrivate = ipaddr.isValid(literal)
    ? ipaddr.process(literal).range() !== 'unicast'
    : /(^|\.)localhost\.?$/.test(host);
  if (isPrivate) throw new Problem('unsubscribe-failed/private-network');
}

/** Checks the very addresses that the socket will use, so that a name cannot change in between. */
export function publicLookup(lookup = (host: string) => systemLookup(host, { all: true })): LookupFunction {
  return (host, _options, callback) => {
    lookup(host)
      .then((addresses) => {
        for (const { address } of addresses) if (!standsForName(address)) refusePrivateHost(address);
        return addresses;
      })
      .then(
        (addresses) => callback(null, addresses),
        (error: Error) => callback(error, []),
      );
  };
}

/** No cookies, no credentials, and no redirect is followed. */
export function postToPublicHost(url: URL): Promise<number> {
  prepareNetwork();
  const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
  const connection = {
    lookup: publicLookup(),
    autoSelectFamily: true,
    rejectUnauthorized: true,
    agent: false,
  };
  return new Promise((resolve, reject) => {
    request(
      url,
      { ...connection, method: 'POST', headers, signal: AbortSignal.timeout(TIMEOUT) },
      (response) => {
        resolve(response.statusCode ?? 0);
        response.destroy();
      },
    )
      .on('error', (cause) =>
        reject(
          cause instanceof Problem
            ? cause
            : new Problem('unsubscribe-failed/unreachable', { host: url.host }, { cause }),
        ),
      )
      .end(BODY);
  });
}
