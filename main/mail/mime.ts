import libmime from 'libmime';
import { PREFIX_BYTES } from '../../shared/mail.ts';
import { decodeText, type Detector, detectorFor, pageLabelOf, type Piece } from './charset.ts';
import { isWrappedOnDelivery } from './filter-marks.ts';
import { splitHeaderBlock, type Header } from './header-block.ts';
import { runsOf } from './header-text.ts';
import { messageIn, partsOf, type Part } from './mime-parts.ts';
import { UnreadableError } from './unreadable.ts';

export interface TextPart {
  isHtml: boolean;
  text: string;
  /** One of several versions of the same content, of which a reader sees one. */
  isAlternative: boolean;
}

export interface Heading {
  /** The top headers as byte strings, still folded. */
  headers: Header[];
  detected: Detector;
}

export interface MimeMessage extends Heading {
  texts: TextPart[];
  attachments: Part[];
  /** Every part's type, charset and transfer encoding. */
  structure: string[];
  endsInAttachment: boolean;
  /** The part that is marked as the message which a filter has wrapped in its report. */
  original: Part | null;
}

function headingOf(headers: Header[], texts: Piece[]): Heading {
  const inHeaders = () =>
    headers.flatMap(([, value]) => runsOf(value).map(({ bytes }) => ({ content: bytes })));
  return { headers, detected: detectorFor(() => [...texts, ...inHeaders()]) };
}

/** What can be had of a message whose body cannot be read. */
export function readHeading(message: string): Heading {
  const { headers, body } = splitHeaderBlock(message);
  return headingOf(headers, [{ content: body }]);
}

function factsOf({ type, charset, encoding }: Part): string[] {
  const facts = [`type:${type}`];
  if (charset) facts.push(`charset:${charset.toLowerCase()}`);
  if (encoding) facts.push(`encoding:${encoding}`);
  return facts;
}

function textOf({ type, charset, content, isAlternative }: Part, detected: Detector): TextPart {
  const isHtml = type === 'text/html';
  const text = decodeText(content, isHtml ? [charset, pageLabelOf(content)] : [charset], detected);
  return { isHtml, text: text.replaceAll('\r\n', '\n'), isAlternative };
}

function typedByName(part: Part): Part {
  return part.type === 'application/octet-stream' && part.name
    ? { ...part, type: libmime.detectMimeType(part.name) }
    : part;
}

/** SpamAssassin's wrapper holds a report in plain text and the marked original, and nothing else. */
function originalIn(parts: Part[]): Part | null {
  const [report, original, more] = parts.filter(({ depth }) => depth === 1);
  return original?.isOriginal && report.type === 'text/plain' && !more ? original : null;
}

/** Reads a canonical message into decoded parts. Rejects what is not mail, or is past the limits. */
export async function readMime(message: string): Promise<MimeMessage> {
  const { headers, body } = splitHeaderBlock(message);
  if (headers.length === 0) throw new UnreadableError('no-headers');
  if (message.length - body.length > PREFIX_BYTES / 2 && !message.includes('\n\n')) {
    throw new UnreadableError('only-headers');
  }
  const parts = await partsOf(headers, body);
  const texts = parts.filter(({ role, content }) => role === 'text' && content);
  const { detected } = headingOf(headers, texts);
  return {
    headers,
    detected,
    texts: texts.map((part) => textOf(part, detected)),
    attachments: parts.filter(({ role }) => role === 'attachment').map(typedByName),
    structure: parts.flatMap(factsOf),
    endsInAttachment: parts.at(-1)?.role === 'attachment',
    original: originalIn(parts),
  };
}

/** What to read of a wrapper. One that the sender may have made is read whole, with the original after it. */
export async function unwrapped(wrapper: MimeMessage, original: Part): Promise<MimeMessage> {
  const isGenuine = isWrappedOnDelivery(wrapper.headers);
  if (!isGenuine && original.role === 'embedded') return wrapper;
  const inner = await readMime(messageIn(original));
  if (isGenuine) return inner;
  return {
    ...wrapper,
    texts: [...wrapper.texts, ...inner.texts],
    attachments: [...wrapper.attachments.filter((part) => part !== original), ...inner.attachments],
    endsInAttachment: inner.endsInAttachment,
  };
}
