import { domainToASCII, domainToUnicode } from 'node:url';
import { Problem } from '../../../shared/problem.ts';
import { domainOf } from '../../mail/domains.ts';

/** An address, its domain and each domain above that: the most specific first. */
export function patternsOf(address: string): string[] {
  const labels = domainOf(address).split('.').slice(-8);
  return address ? [address, ...labels.map((_, index) => labels.slice(index).join('.'))] : [];
}

export const spellingOf = (pattern: string): string =>
  pattern.replace(/[^@]*$/, (domain) => domainToUnicode(domain) || domain);

function senderPattern(typed: string): string {
  const text = typed
    .toLowerCase()
    .replace(/^mailto:([^?]*).*/, '$1')
    .replace(/^\*?[@.]/, '');
  const at = text.lastIndexOf('@');
  const [local, domain] = [text.slice(0, at + 1), domainToASCII(text.slice(at + 1))];
  if (!/^([^\s*@:<>]+@)?$/.test(local) || text.length > 320 || !/^[\w-]+(\.[\w-]+)+$/.test(domain))
    throw new Problem('bad-input/sender', { typed });
  return local + domain;
}

/** Addresses and domains as typed or pasted, in the form that mail is compared in. */
export function senderPatterns(typed: string): string[] {
  const items = typed
    .replace(/(?:"[^"]*"\s*|[^,;<>@"]*|[^\s,;<>"]*@[^\s,;<>"]*\s*)<([^<>]*)>/g, ',$1,')
    .split(/[,;，；、\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
  return [...new Set((items.length > 0 ? items : [typed]).map(senderPattern))];
}
