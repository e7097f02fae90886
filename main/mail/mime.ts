import { MailParser, type AttachmentStream, type MessageText } from 'mailparser';
import { fallbackDecoder } from './charset.ts';
import { splitHeaderBlock, type Header } from './header-block.ts';

export const MAX_PARTS = 1000;
export const MAX_NESTING = 50;

export interface TextPart {
  isHtml: boolean;
  text: string;
  /** One of several versions of the same content, of which a reader sees one. */
  isAlternative: boolean;
}

export interface AttachedPart {
  name: string;
  type: string;
  contentId: string;
  chunks: Buffer[];
}

export interface MimeMessage {
  /** The top headers as byte strings, still folded. */
  headers: Header[];
  decodeHeader(bytes: string): string;
  texts: TextPart[];
  attachments: AttachedPart[];
  /** Every part's type, charset and transfer encoding. */
  structure: string[];
}

/** A node of mailparser's tree. Its joined `text` and `html` lose which part had which charset. */
interface Part {
  contentType: string | false;
  charset?: string;
  encoding?: string;
  textContent?: string;
  children: Part[];
}

const BODY_HEADERS = new Set(['content-type', 'content-transfer-encoding', 'content-disposition']);
const ASCII_LABEL = /^(?:us-?)?ascii$/i;

const OPTIONS = {
  skipHtmlToText: true,
  skipTextToHtml: true,
  skipTextLinks: true,
  skipImageLinks: true,
  checksumAlgo: false,
  // Keeps the bytes of unlabelled text for the fallback charset.
  defaultTextCharset: 'binary',
  maxChildNodes: MAX_PARTS,
} as const;

function parseBody(headers: Header[], body: string): Promise<{ root: Part; attachments: AttachedPart[] }> {
  let entity = '';
  for (const [name, value] of headers) if (BODY_HEADERS.has(name)) entity += `${name}:${value}\n`;
  return new Promise((resolve, reject) => {
    const attachments: AttachedPart[] = [];
    const parser = new MailParser(OPTIONS);
    parser.on('error', reject);
    parser.on('data', (data: AttachmentStream | MessageText) => {
      // The text comes last, once every part has been read.
      if (data.type === 'text')
        return resolve({ root: (parser as unknown as { tree: Part }).tree, attachments });
      const chunks: Buffer[] = [];
      attachments.push({
        name: data.filename ?? '',
        type: data.contentType || '',
        contentId: data.cid ?? '',
        chunks,
      });
      data.content.on('data', (chunk: Buffer) => chunks.push(chunk));
      data.content.on('error', reject);
      data.content.on('end', () => data.release?.());
    });
    parser.end(Buffer.from(`${entity}\n${body}\n`, 'latin1'));
  });
}

function* walk(
  part: Part,
  depth = 0,
  isAlternative = false,
): Generator<{ part: Part; isAlternative: boolean }> {
  if (depth > MAX_NESTING) throw new RangeError(`Parts are nested more than ${MAX_NESTING} deep.`);
  yield { part, isAlternative };
  for (const child of part.children) {
    yield* walk(child, depth + 1, isAlternative || part.contentType === 'multipart/alternative');
  }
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
  const { root, attachments } = await parseBody(headers, body);
  const parts = [...walk(root)];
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
  };
}
