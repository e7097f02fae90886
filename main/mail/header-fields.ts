import type { Extras, Summary } from '../../shared/mail.ts';
import { mailboxesIn, MAX_ADDRESS_LENGTH, senderIn } from './addresses.ts';
import { claimsOf, signatureTags } from './claims.ts';
import { clip, displayLine, withoutInvisible } from './clean-text.ts';
import { firstValue, unfold, valuesOf, type Header } from './header-block.ts';
import { headerText } from './header-text.ts';
import type { Heading } from './mime.ts';

export type HeaderFields = Omit<
  Summary,
  Extras[number] | 'snippet' | 'list' | 'disguisedLinks' | 'unreadable'
>;

const MAX_SUBJECT_LENGTH = 4000;
const MAX_NAME_LENGTH = 200;
const MAX_DECODED_HEADER = 8000;
const MAX_RECIPIENTS = 50;
const MAX_REFERENCES = 20;
const MAX_DIGEST_HEADERS = 40;
const MAX_DIGEST_VALUE = 300;
const MAX_RELAYS = 10;

const RECIPIENT_HEADERS = new Set(['to', 'cc', 'bcc', 'delivered-to']);

/** What senders and relays write. No date, no filter's verdict, and nothing that a mail client adds later. */
const DIGEST_HEADERS = new Set(
  `received return-path sender reply-to to cc message-id in-reply-to references errors-to organization
  list-id list-unsubscribe list-unsubscribe-post list-post list-help list-subscribe list-archive mailing-list
  precedence auto-submitted feedback-id x-mailer user-agent x-mimeole x-originating-ip x-sender x-priority
  x-msmail-priority importance disposition-notification-to x-php-originating-script dkim-signature
  mime-version content-type content-transfer-encoding content-language`.split(/\s+/),
);

function messageIdsIn(value: string): string[] {
  return (value.match(/<[^<>\s]{1,250}>/g) ?? []).map(withoutInvisible);
}

function unsubscribeUrlOf(message: Heading): string | null {
  const { headers } = message;
  if (!/^list-unsubscribe=one-click$/i.test(unfold(firstValue(headers, 'list-unsubscribe-post'))))
    return null;
  const addresses = headerText(firstValue(headers, 'list-unsubscribe'), message.detected).replace(/\s+/g, '');
  return URL.parse(/<(https:\/\/[^<>]{1,2000})>/i.exec(addresses)?.[1] ?? '')?.href ?? null;
}

function decoded({ detected }: Heading, value: string, write?: (text: string) => string): string {
  return headerText(value.slice(0, MAX_DECODED_HEADER), detected, write);
}

/** A name stays encoded until its header has been split, so that what it holds cannot pass for an address. */
const asWord = (text: string): string => `=?utf-8?B?${Buffer.from(text).toString('base64')}?=`;

export function recipientsOf(message: Heading): string[] {
  const lists = message.headers.filter(([name]) => RECIPIENT_HEADERS.has(name)).slice(0, MAX_RECIPIENTS);
  const mailboxes = lists.flatMap(([, value]) => mailboxesIn(decoded(message, value, asWord)));
  return [...new Set(mailboxes.map(({ address }) => address))].filter(Boolean).slice(0, MAX_RECIPIENTS);
}

export function headerFields(message: Heading): HeaderFields {
  const { headers } = message;
  const read = (name: string): string => decoded(message, firstValue(headers, name));
  const from = senderIn(decoded(message, firstValue(headers, 'from'), asWord));
  const messageId = displayLine(read('message-id'), MAX_ADDRESS_LENGTH);
  const parents = messageIdsIn(
    [...valuesOf(headers, 'references'), ...valuesOf(headers, 'in-reply-to')].join(' '),
  );
  return {
    subject: displayLine(read('subject'), MAX_SUBJECT_LENGTH),
    fromName: displayLine(from.name, MAX_NAME_LENGTH),
    fromAddress: from.address,
    messageId: messageIdsIn(messageId)[0] ?? (messageId && `<${messageId}>`),
    references: [...new Set(parents)].slice(-MAX_REFERENCES),
    redirected: headers.some(([name]) => name === 'resent-from' || name === 'resent-to'),
    claims: claimsOf(headers, from.address),
    unsubscribeUrl: unsubscribeUrlOf(message),
  };
}

/** Leaves out a relay's date, and all of a signature but who made it. */
function lastingPart(name: string, value: string): string {
  if (name === 'received') return value.includes(';') ? value.slice(0, value.lastIndexOf(';')) : value;
  if (name !== 'dkim-signature') return value;
  const tags = signatureTags(value);
  return `d=${tags.get('d') ?? ''}; s=${tags.get('s') ?? ''}`;
}

export function digestHeaders(message: Heading): Header[] {
  const { headers } = message;
  const kept: Header[] = [];
  // The relays nearest the sender say the most, and they come last.
  let surplusRelays = valuesOf(headers, 'received').length - MAX_RELAYS;
  for (const [name, value] of headers) {
    if (!DIGEST_HEADERS.has(name) || (name === 'received' && surplusRelays-- > 0)) continue;
    const text = decoded(message, lastingPart(name, value));
    if (kept.push([name, withoutInvisible(clip(text, MAX_DIGEST_VALUE))]) === MAX_DIGEST_HEADERS) break;
  }
  return kept;
}
