import libmime from 'libmime';
import type { Extras, Summary } from '../../shared/mail.ts';
import { mailboxesIn, MAX_ADDRESS_LENGTH } from './addresses.ts';
import { claimsOf, signatureTags } from './claims.ts';
import { clip, displayLine, withoutInvisible } from './clean-text.ts';
import { firstValue, unfold, valuesOf, type Header } from './header-block.ts';
import type { MimeMessage } from './mime.ts';

export type HeaderFields = Omit<Summary, Extras[number] | 'snippet' | 'unreadable'>;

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

function decodeWords(value: string): string {
  return value.includes('=?') ? libmime.decodeWords(value) : value;
}

function messageIdsIn(value: string): string[] {
  return (value.match(/<[^<>\s]{1,250}>/g) ?? []).map(withoutInvisible);
}

function unsubscribeUrlOf(headers: Header[]): string | null {
  if (!/^list-unsubscribe=one-click$/i.test(unfold(firstValue(headers, 'list-unsubscribe-post'))))
    return null;
  const addresses = decodeWords(unfold(firstValue(headers, 'list-unsubscribe'))).replace(/\s+/g, '');
  return URL.parse(/<(https:\/\/[^<>]{1,2000})>/i.exec(addresses)?.[1] ?? '')?.href ?? null;
}

function decoded({ decodeHeader }: MimeMessage, value: string): string {
  return unfold(decodeHeader(value.slice(0, MAX_DECODED_HEADER)));
}

export function recipientsOf(message: MimeMessage): string[] {
  const lists = message.headers.filter(([name]) => RECIPIENT_HEADERS.has(name)).slice(0, MAX_RECIPIENTS);
  const mailboxes = lists.flatMap(([, value]) => mailboxesIn(decoded(message, value)));
  return [...new Set(mailboxes.map(({ address }) => address))].filter(Boolean).slice(0, MAX_RECIPIENTS);
}

export function headerFields(message: MimeMessage): HeaderFields {
  const { headers } = message;
  const read = (name: string): string => decoded(message, firstValue(headers, name));
  const senders = mailboxesIn(read('from'));
  const from = senders.find(({ address }) => address) ?? senders[0] ?? { name: '', address: '' };
  const messageId = displayLine(read('message-id'), MAX_ADDRESS_LENGTH);
  const parents = messageIdsIn(
    [...valuesOf(headers, 'references'), ...valuesOf(headers, 'in-reply-to')].join(' '),
  );
  return {
    subject: displayLine(decodeWords(read('subject')), MAX_SUBJECT_LENGTH),
    fromName: displayLine(from.name, MAX_NAME_LENGTH),
    fromAddress: from.address,
    messageId: messageIdsIn(messageId)[0] ?? (messageId && `<${messageId}>`),
    references: [...new Set(parents)].slice(-MAX_REFERENCES),
    claims: claimsOf(headers, from.address),
    unsubscribeUrl: unsubscribeUrlOf(headers),
  };
}

/** Leaves out a relay's date, and all of a signature but who made it. */
function lastingPart(name: string, value: string): string {
  if (name === 'received') return value.includes(';') ? value.slice(0, value.lastIndexOf(';')) : value;
  if (name !== 'dkim-signature') return value;
  const tags = signatureTags(value);
  return `d=${tags.get('d') ?? ''}; s=${tags.get('s') ?? ''}`;
}

export function digestHeaders(message: MimeMessage): Header[] {
  const { headers } = message;
  const kept: Header[] = [];
  // The relays nearest the sender say the most, and they come last.
  let surplusRelays = valuesOf(headers, 'received').length - MAX_RELAYS;
  for (const [name, value] of headers) {
    if (!DIGEST_HEADERS.has(name) || (name === 'received' && surplusRelays-- > 0)) continue;
    const text = decodeWords(decoded(message, lastingPart(name, value)));
    if (kept.push([name, withoutInvisible(clip(text, MAX_DIGEST_VALUE))]) === MAX_DIGEST_HEADERS) break;
  }
  return kept;
}
