import { domainToASCII } from 'node:url';
import { Problem } from '../../shared/problem.ts';

export interface Address {
  whole: string;
  localPart: string;
  /** In lower-case ASCII, as DNS has it. */
  domain: string;
}

const MAX_NAME_LENGTH = 254;

/** The ASCII form of a host name, or null when the text is anything else. */
export function hostName(text: string): string | null {
  if (text.length > MAX_NAME_LENGTH || /[\s/\\:@?#%]/.test(text)) return null;
  const name = domainToASCII(text).replace(/\.$/, '');
  return name.split('.').every((label) => /^[a-z0-9_-]{1,63}$/.test(label)) ? name : null;
}

export function parseAddress(text: string): Address {
  // Chinese input methods type a full-width @, and `hostName` reads their full stop.
  const whole = text.normalize('NFKC').replaceAll('。', '.').trim();
  const [, localPart, rest] = /^([^\s@<>\p{C}]{1,64})@(.+)$/u.exec(whole) ?? [];
  const domain = rest && hostName(rest);
  if (!localPart || !domain) throw new Problem('bad-input/address');
  return { whole, localPart, domain };
}
