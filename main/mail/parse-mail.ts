import { type Digest, EXTRAS, type Extras, type UnreadableCause } from '../../shared/mail.ts';
import { bodyText } from './body-text.ts';
import { canonicalPrefix } from './canonical.ts';
import { clip, displayLine, withoutInvisible } from './clean-text.ts';
import { withoutFilterTag } from './filter-marks.ts';
import { fingerprintOfPrefix } from './fingerprint.ts';
import { digestHeaders, headerFields, type HeaderFields, recipientsOf } from './header-fields.ts';
import { likenessOf } from './likeness.ts';
import { readHeading, readMime, type MimeMessage } from './mime.ts';
import { UnreadableError, unreadableMail, type Mail } from './unreadable.ts';

const MAX_TEXT = 8000;
const MAX_HIDDEN_TEXT = 2000;
const MAX_SNIPPET = 160;
const MAX_LINKS = 40;
const MAX_LINK_LENGTH = 200;
const MAX_FACTS = 80;
const MAX_FACT_LENGTH = 60;
const MAX_ATTACHMENTS = 20;
const MAX_NAME_LENGTH = 120;
/** Text in the wrong charset is mostly replacement characters. A stray few do no harm. */
const GARBLED_SHARE = 0.3;

function distinct(values: string[], count: number, length: number): string[] {
  const kept = new Set<string>();
  for (const value of values) if (kept.add(clip(value, length)).size === count) break;
  return [...kept];
}

function isGarbled(text: string): boolean {
  return (
    text.includes('\ufffd') && text.split('\ufffd').length - 1 > Math.max(4, text.length * GARBLED_SHARE)
  );
}

function digestOf(message: MimeMessage, fields: HeaderFields): Digest {
  const body = bodyText(message.texts, MAX_TEXT);
  return {
    subject: withoutFilterTag(withoutInvisible(fields.subject)),
    fromName: withoutInvisible(fields.fromName),
    fromAddress: fields.fromAddress,
    headers: digestHeaders(message),
    text: body.text,
    hiddenText: clip(body.hiddenText, MAX_HIDDEN_TEXT),
    links: distinct(body.links, MAX_LINKS, MAX_LINK_LENGTH),
    structure: distinct([...message.structure, ...body.structure], MAX_FACTS, MAX_FACT_LENGTH),
    attachments: message.attachments.slice(0, MAX_ATTACHMENTS).map(({ name, type }) => ({
      name: displayLine(name, MAX_NAME_LENGTH),
      type: displayLine(type, MAX_NAME_LENGTH),
    })),
  };
}

async function readMail(prefix: string, fingerprint: string, extras: Extras): Promise<Mail> {
  const message = await readMime(prefix);
  const fields = headerFields(message);
  const recipients = extras.includes('recipients') ? recipientsOf(message) : [];
  const digest = digestOf(message.original ? await readMime(message.original) : message, fields);
  if (isGarbled(digest.text)) throw new UnreadableError('wrong-charset');
  const snippet = displayLine(digest.text, MAX_SNIPPET);
  const likeness = extras.includes('likeness') ? (likenessOf(digest.text) ?? fingerprint) : '';
  return { summary: { ...fields, fingerprint, recipients, snippet, likeness, unreadable: false }, digest };
}

/** The header fields stay, so that the lists show who wrote and a rule on the sender applies. */
function headingOnly(prefix: string, fingerprint: string, whyUnreadable: UnreadableCause): Mail {
  const heading = readHeading(prefix);
  return unreadableMail(fingerprint, {
    ...headerFields(heading),
    recipients: recipientsOf(heading),
    whyUnreadable,
  });
}

/** Reads the first `PREFIX_BYTES` of a message. One that is malformed or past the limits comes back unreadable. */
export function parseMail(source: Uint8Array, extras: Extras = EXTRAS): Promise<Mail> {
  const prefix = canonicalPrefix(source);
  const isIdentified = extras.includes('fingerprint') || extras.includes('likeness');
  const fingerprint = isIdentified ? fingerprintOfPrefix(prefix) : '';
  return readMail(prefix, fingerprint, extras).catch((error: unknown) =>
    headingOnly(prefix, fingerprint, error instanceof UnreadableError ? error.why : 'parser-failed'),
  );
}

/** For a message that has hung or crashed `parseMail`: unreadable, without a look at its body. */
export function parseHeading(source: Uint8Array): Mail {
  const prefix = canonicalPrefix(source);
  return headingOnly(prefix, fingerprintOfPrefix(prefix), 'parser-failed');
}
