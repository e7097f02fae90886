import { Resolver } from 'node:dns/promises';
import { getDomain } from 'tldts';
import type { Discovery, ServerSettings } from '../../shared/accounts.ts';
import { prepareNetwork } from '../network/network.ts';
import { hostName, type Address } from './address.ts';
import { fetchAutoconfig } from './autoconfig.ts';
import { providerOfExchanger, type Provider } from './providers.ts';

export interface Network {
  fetch: typeof fetch;
  resolver: Pick<Resolver, 'resolveMx' | 'resolveSrv'>;
}

export type Finding = { provider: Provider } | { server: ServerSettings; source: Discovery['source'] };

/** Thunderbird's public list of providers. */
const ISPDB = 'https://autoconfig.thunderbird.net/v1.1/';

const SERVICES = [
  { name: '_imaps._tcp', security: 'tls' },
  { name: '_imap._tcp', security: 'starttls' },
] as const;

function systemNetwork(): Network {
  prepareNetwork();
  return { fetch, resolver: new Resolver({ timeout: 2000, tries: 2 }) };
}

/** A domain without the record answers with an error. */
async function byPriority<T extends { priority: number }>(records: Promise<T[]>): Promise<T[]> {
  return (await records.catch(() => [])).toSorted((a, b) => a.priority - b.priority);
}

async function askAutoconfig(domain: string, address: Address, network: Network): Promise<Finding | null> {
  const ask = (url: string) => fetchAutoconfig(url, address, network.fetch);
  const subdomain = ask(`https://autoconfig.${domain}/mail/config-v1.1.xml`);
  const wellKnown = ask(`https://${domain}/.well-known/autoconfig/mail/config-v1.1.xml`);
  // The list learns the domain, so it is asked only when the domain itself has no answer.
  const server = (await subdomain) ?? (await wellKnown) ?? (await ask(ISPDB + domain));
  return server && { server, source: 'autoconfig' };
}

async function askMailHost(address: Address, network: Network): Promise<Finding | null> {
  const [record] = await byPriority(network.resolver.resolveMx(address.domain));
  const exchanger = record && hostName(record.exchange);
  if (!exchanger) return null;
  const provider = providerOfExchanger(exchanger);
  if (provider) return { provider };
  const domain = getDomain(exchanger);
  return domain && domain !== address.domain ? askAutoconfig(domain, address, network) : null;
}

async function askServiceRecords(address: Address, network: Network): Promise<Finding | null> {
  for (const { name, security } of SERVICES) {
    for (const { name: target, port } of await byPriority(
      network.resolver.resolveSrv(`${name}.${address.domain}`),
    )) {
      // A target of "." says that the service is not offered.
      const host = hostName(target);
      if (host && port > 0) return { server: { host, port, security, user: address.whole }, source: 'srv' };
    }
  }
  return null;
}

/** Asks the network where an address's mail is kept. Only the domain is ever sent. */
export async function lookUp(address: Address, network = systemNetwork()): Promise<Finding | null> {
  return (
    (await askAutoconfig(address.domain, address, network)) ??
    (await askMailHost(address, network)) ??
    (await askServiceRecords(address, network))
  );
}
