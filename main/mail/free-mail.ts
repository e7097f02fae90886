import providers from 'email-providers/all.json' with { type: 'json' };
import { organisationOf } from './domains.ts';

/** Large Chinese hosts that the list lacks. */
const ALSO_FREE = ['139.com', '189.cn', 'wo.cn'];

let hosts: Set<string> | undefined;

/** Whether anyone can get an address at a domain, so that the domain says nothing about who writes. */
export function isFreeMail(domain: string): boolean {
  hosts ??= new Set([...providers, ...ALSO_FREE]);
  return hosts.has(domain) || hosts.has(organisationOf(domain));
}
