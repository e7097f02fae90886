import { isIP } from 'node:net';
import type { Discovery, ServerSettings } from '../../shared/accounts.ts';
import type { Settings } from '../../shared/settings.ts';
import { parseAddress, type Address } from './address.ts';
import type { Finding, Network } from './lookup.ts';
import { oauthClientFor } from './oauth-clients.ts';
import { providerOfDomain, providerOfHost, type Provider } from './providers.ts';

const USUAL_CONNECTION = { port: 993, security: 'tls' } as const;

function serverOf(provider: Provider, address: Address): ServerSettings {
  const user = provider.userIsLocalPart ? address.localPart : address.whole;
  return { host: provider.host, ...(provider.connection ?? USUAL_CONNECTION), user };
}

async function find(address: Address, network?: Network): Promise<Finding> {
  const provider = providerOfDomain(address.domain);
  if (provider) return { provider };
  const guess = (host: string): Finding => ({
    server: { host, ...USUAL_CONNECTION, user: address.whole },
    source: 'guess',
  });
  const namesOneMachine = isIP(address.domain) !== 0 || !address.domain.includes('.');
  if (namesOneMachine) return guess(address.domain);
  const { lookUp } = await import('./lookup.ts');
  return (await lookUp(address, network)) ?? guess(`imap.${address.domain}`);
}

/** How to log in to a provider, which is undefined when it is not one of those built in. */
export function loginAt(
  provider: Provider | undefined,
  oauthClients: Settings['oauthClients'],
): Omit<Discovery, 'server' | 'source'> {
  const named = { providerName: provider?.name ?? null, oauthProvider: provider?.oauth ?? null };
  if (provider?.oauth && oauthClientFor(provider.oauth, oauthClients))
    return { ...named, login: 'oauth', hint: null };
  return {
    ...named,
    login: provider?.refusesPasswords ? 'unavailable' : 'password',
    hint: provider?.hint ?? null,
  };
}

/** Finds an address's server. DNS can be forged, so the host is shown before a password is sent to it. */
export async function discover(
  address: string,
  oauthClients: Settings['oauthClients'],
  network?: Network,
): Promise<Discovery> {
  const parsed = parseAddress(address);
  const found = await find(parsed, network);
  if ('server' in found) return { ...found, ...loginAt(providerOfHost(found.server.host), oauthClients) };
  return {
    server: serverOf(found.provider, parsed),
    source: 'built-in',
    ...loginAt(found.provider, oauthClients),
  };
}
