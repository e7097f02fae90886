import { domainToASCII } from 'node:url';
import libmime from 'libmime';
import { parseAddressHeader } from 'mailparser';
import { remembered } from '../../shared/remembered.ts';
import { displayLine, withoutInvisible } from './clean-text.ts';

export interface Mailbox {
  name: string;
  /** Lower case with the domain in ASCII; empty when there is none. */
  address: string;
}

export const MAX_ADDRESS_LENGTH = 254;

const ENDS_IN_DOMAIN = /@[^\s<>"@]+$/;
const LOOSE_ADDRESS = /[^\s<>()"@,;:]{1,64}@[^\s<>()"@,;:]{1,180}/g;

function normalAddress(address: string): string {
  const lower = withoutInvisible(displayLine(address, MAX_ADDRESS_LENGTH)).toLowerCase();
  const at = lower.lastIndexOf('@');
  if (at < 0) return '';
  const domain = lower.slice(at + 1);
  return /[^ -~]/.test(domain) ? `${lower.slice(0, at)}@${domainToASCII(domain) || 'invalid'}` : lower;
}

/** The mailboxes in a decoded, unfolded address header. */
export function mailboxesIn(value: string): Mailbox[] {
  const { value: mailboxes } = parseAddressHeader(value, { flatten: true, decodePunycode: false });
  return mailboxes.map(({ name, address = '' }) => ({ name, address: normalAddress(address) }));
}

/** Spam encodes the whole of From, or leaves a quote open. Its last address is then the sender's. */
export const senderIn = remembered((value): Mailbox => {
  const mailboxes = mailboxesIn(value);
  const sender = mailboxes.find(({ address }) => ENDS_IN_DOMAIN.test(address));
  if (sender) return sender;
  const text = libmime.decodeWords(value);
  const last = [...text.matchAll(LOOSE_ADDRESS)].at(-1);
  if (!last) return mailboxes[0] ?? { name: '', address: '' };
  return {
    name: text
      .slice(0, last.index)
      .replace(/["\\]|<$/g, '')
      .trim(),
    address: normalAddress(last[0]),
  };
});
