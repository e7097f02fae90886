import { domainToASCII } from 'node:url';
import { parseAddressHeader } from 'mailparser';
import { displayLine, withoutInvisible } from './clean-text.ts';

export interface Mailbox {
  name: string;
  /** Lower case with the domain in ASCII; empty when there is none. */
  address: string;
}

export const MAX_ADDRESS_LENGTH = 254;

const ADDRESS = '[\\w.+-]{1,64}@[a-zA-Z\\d.-]{1,180}';
const NAME = "[\\w.'-]+(?: [\\w.'-]+)*";
/** The spellings that nearly all mail uses, which need no tokenising. */
const PLAIN_MAILBOX = new RegExp(`(?:(${ADDRESS})|(?:(${NAME}) |"(${NAME})" )?<(${ADDRESS})>)(?:, *|$)`, 'y');

function plainMailboxes(value: string): Mailbox[] | null {
  const mailboxes: Mailbox[] = [];
  for (PLAIN_MAILBOX.lastIndex = 0; PLAIN_MAILBOX.lastIndex < value.length;) {
    const match = PLAIN_MAILBOX.exec(value);
    if (!match) return null;
    mailboxes.push({ name: match[2] ?? match[3] ?? '', address: (match[1] ?? match[4]).toLowerCase() });
  }
  return mailboxes;
}

function normalAddress(address: string): string {
  const lower = withoutInvisible(displayLine(address, MAX_ADDRESS_LENGTH)).toLowerCase();
  const at = lower.lastIndexOf('@');
  if (at < 0) return '';
  const domain = lower.slice(at + 1);
  return /[^ -~]/.test(domain) ? `${lower.slice(0, at)}@${domainToASCII(domain) || 'invalid'}` : lower;
}

/** The mailboxes in a decoded, unfolded address header. */
export function mailboxesIn(value: string): Mailbox[] {
  return (
    plainMailboxes(value) ??
    parseAddressHeader(value, { flatten: true, decodePunycode: false }).value.map(
      ({ name, address = '' }) => ({
        name,
        address: normalAddress(address),
      }),
    )
  );
}
