import { type Depth, FURTHER_BYTES, openedKindOf } from '../../shared/further-reading.ts';
import { likenessOf } from '../../shared/likeness.ts';
import { type Digest, DIGEST_VERSION, EXTRAS, type Extras, type UnreadableCause } from '../../shared/mail.ts';
import { type Contents, readAttachments } from './attachments/read-attachments.ts';
import { bodyText } from './body-text.ts';
import { canonicalPrefix, fillsPrefix } from './canonical.ts';
import { clip, displayLine, withoutInvisible } from './clean-text.ts';
import { withoutFilterTag } from './filter-marks.ts';
import { fingerprintOfPrefix } from './fingerprint.ts';
import { digestHeaders, headerFields, type HeaderFields, recipientsOf } from './header-fields.ts';
import { findKind } from './kinds/kind.ts';
import { outwardSigns } from './impostors/outward-signs.ts';
import { readHeading, readMime, type MimeMessage, unwrapped } from './mime.ts';
import { UnreadableError, unreadableMail, type Mail } from './unreadable.ts';

const MAX_TEXT = 8000;
/** A message with less text than this may say what it has to say in an attachment. */
const LITTLE_TEXT = 400;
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

/** Runs a step whose time depends on what the sender wrote, and may stop it by throwing. */
export type Guard = <Result>(step: () => Result) => Result;
const unguarded: Guard = (step) => step();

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

function digestOf(message: MimeMessage, fields: HeaderFields, attached?: Contents): Digest {
  const body = bodyText(message.texts, MAX_TEXT);
  return {
    version: DIGEST_VERSION,
    subject: withoutFilterTag(withoutInvisible(fields.subject)),
    fromName: withoutInvisible(fields.fromName),
    fromAddress: fields.fromAddress,
    headers: digestHeaders(message),
    text: attached ? clip(`${body.text}\n${attached.text}`.trim(), MAX_TEXT) : body.text,
    hiddenText: clip(body.hiddenText, MAX_HIDDEN_TEXT),
    links: distinct(attached ? [...attached.links, ...body.links] : body.links, MAX_LINKS, MAX_LINK_LENGTH),
    structure: distinct([...message.structure, ...body.structure], MAX_FACTS, MAX_FACT_LENGTH),
    attachments: message.attachments.slice(0, MAX_ATTACHMENTS).map(({ name, type }) => ({
      name: displayLine(name, MAX_NAME_LENGTH),
      type: displayLine(type, MAX_NAME_LENGTH),
    })),
    ...(body.disguisedLinks.length > 0 && { disguisedLinks: body.disguisedLinks }),
  };
}

function lacksOf(message: MimeMessage, { text }: Digest, isCut: boolean): Depth[] | undefined {
  const isLittle = text.length < LITTLE_TEXT;
  const lacks: Depth[] = [];
  if (isCut && text.length < MAX_TEXT && (isLittle || !message.endsInAttachment)) lacks.push('text');
  if (isLittle && (isCut || message.attachments.some(openedKindOf))) lacks.push('attachments');
  return lacks.length > 0 ? lacks : undefined;
}

async function readMail(
  prefix: string,
  fingerprint: string,
  extras: Extras,
  guard: Guard,
  depth?: Depth,
): Promise<Mail> {
  const message = await readMime(prefix);
  const fields = guard(() => headerFields(message));
  const recipients = extras.includes('recipients') ? guard(() => recipientsOf(message)) : [];
  const shown = message.original ? await unwrapped(message, message.original) : message;
  let digest = guard(() => digestOf(shown, fields));
  if (depth === 'attachments' && digest.text.length < LITTLE_TEXT) {
    digest = digestOf(shown, fields, await readAttachments(shown));
  }
  if (isGarbled(digest.text)) throw new UnreadableError('wrong-charset');
  const snippet = displayLine(digest.text, MAX_SNIPPET);
  const likeness = extras.includes('likeness') ? (likenessOf(digest.text) ?? fingerprint) : '';
  const finding = extras.includes('finding') ? findKind(digest) : undefined;
  const lacks = depth ? undefined : lacksOf(shown, digest, fillsPrefix(prefix));
  return {
    summary: {
      ...fields,
      ...outwardSigns(digest),
      fingerprint,
      recipients,
      snippet,
      likeness,
      finding,
      unreadable: false,
      lacks,
    },
    digest,
  };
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
export function parseMail(source: Uint8Array, extras: Extras = EXTRAS, guard = unguarded): Promise<Mail> {
  const prefix = canonicalPrefix(source);
  const isIdentified = extras.includes('fingerprint') || extras.includes('likeness');
  const fingerprint = isIdentified ? fingerprintOfPrefix(prefix) : '';
  return readMail(prefix, fingerprint, extras, guard).catch((error: unknown) =>
    guard(() =>
      headingOnly(prefix, fingerprint, error instanceof UnreadableError ? error.why : 'parser-failed'),
    ),
  );
}

/** Reads the first `FURTHER_BYTES`, of a message whose other parts may have been left empty. Null if it cannot. */
export function parseFurther(source: Uint8Array, extras: Extras, depth: Depth): Promise<Mail | null> {
  return readMail(canonicalPrefix(source, FURTHER_BYTES), '', extras, unguarded, depth).catch(() => null);
}

/** For a message that has hung or crashed `parseMail`: unreadable, without a look at its body. */
export function parseHeading(source: Uint8Array): Mail {
  const prefix = canonicalPrefix(source);
  return headingOnly(prefix, fingerprintOfPrefix(prefix), 'parser-failed');
}
