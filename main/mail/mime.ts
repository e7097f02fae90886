import { PREFIX_BYTES } from '../../shared/mail.ts';
import { ASCII_LABEL, fallbackDecoder } from './charset.ts';
import { splitHeaderBlock, type Header } from './header-block.ts';
import { parseTree, type AttachedPart, type Part } from './mime-tree.ts';

export const MAX_NESTING = 50;

export interface TextPart {
  isHtml: boolean;
  text: string;
  /** One of several versions of the same content, of which a reader sees one. */
  isAlternative: boolean;
}

export interface MimeMessage {
  /** The top headers as byte strings, still folded. */
  headers: Header[];
  decodeHeader: (bytes: string) => string;
  texts: TextPart[];
  attachments: AttachedPart[];
  /** Every part's type, charset and transfer encoding. */
  structure: string[];
  /** The headers leave no room for the body in what is read. */
  isBodyLost: boolean;
}

interface PlacedPart {
  part: Part;
  isAlternative: boolean;
}

function flatten(part: Part, depth = 0, isAlternative = false, parts: PlacedPart[] = []): PlacedPart[] {
  if (depth > MAX_NESTING) throw new RangeError(`Parts are nested more than ${MAX_NESTING} deep.`);
  parts.push({ part, isAlternative });
  for (const child of part.children) {
    flatten(child, depth + 1, isAlternative || part.contentType === 'multipart/alternative', parts);
  }
  return parts;
}

function factsOf({ contentType, charset, encoding }: Part): string[] {
  const facts = [`type:${contentType || 'none'}`];
  if (charset) facts.push(`charset:${charset.toLowerCase()}`);
  if (encoding && encoding !== 'binary') facts.push(`encoding:${encoding}`);
  return facts;
}

/** Reads a canonical message into decoded parts. Rejects what is not mail, or is past the limits. */
export async function readMime(message: string): Promise<MimeMessage> {
  const { headers, body } = splitHeaderBlock(message);
  if (headers.length === 0) throw new RangeError('The message has no headers.');
  const { root, attachments } = await parseTree(headers, body);
  const parts = flatten(root);
  const textParts = parts.filter(({ part }) => part.textContent);
  const decoder = fallbackDecoder(
    textParts.find(({ part }) => part.charset && !ASCII_LABEL.test(part.charset))?.part.charset,
    () => [
      ...textParts.map(({ part }) => (part.charset ? '' : (part.textContent ?? ''))),
      ...headers.map(([, value]) => value),
    ],
  );
  return {
    headers,
    decodeHeader: decoder.header,
    texts: textParts.map(({ part: { contentType, charset, textContent = '' }, isAlternative }) => ({
      isHtml: contentType === 'text/html',
      text: charset ? textContent : decoder.body(textContent),
      isAlternative,
    })),
    attachments,
    structure: parts.flatMap(({ part }) => factsOf(part)),
    isBodyLost: message.length - body.length > PREFIX_BYTES / 2 && !message.includes('\n\n'),
  };
}
