import libmime from 'libmime';
import { MailParser, type AttachmentStream, type MessageText } from 'mailparser';
import { decodeBytes } from './charset.ts';
import type { Header } from './header-block.ts';

export const MAX_PARTS = 1000;

/** A node of mailparser's tree. Its joined `text` and `html` lose which part had which charset. */
export interface Part {
  contentType: string | false;
  charset?: string;
  encoding?: string;
  isAttachment?: boolean;
  /** A byte string where there is no charset. */
  textContent?: string;
  node: { flowed: boolean; delSp: boolean; multipart: string | false };
  children: Part[];
}

export interface AttachedPart {
  name: string;
  type: string;
  contentId: string;
  chunks: Buffer[];
}

interface Tree {
  root: Part;
  attachments: AttachedPart[];
}

const BODY_HEADERS = new Set(['content-type', 'content-transfer-encoding', 'content-disposition']);
const NEEDS_DECODING = /multipart|base64|quoted-printable/i;
const MAX_REMEMBERED = 200;
const MAX_REMEMBERED_LENGTH = 200;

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

function parseEntity(entity: string): Promise<Tree> {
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
    parser.end(Buffer.from(entity, 'latin1'));
  });
}

const bareTextParts = new Map<string, Part | null>();

/** What mailparser makes of these headers alone, if it is one text part with no transfer encoding. */
async function bareTextPart(head: string): Promise<Part | null> {
  const remembered = bareTextParts.get(head);
  if (remembered !== undefined) return remembered;
  const { root } = await parseEntity(head);
  const isBare = root.isAttachment === false && root.encoding === 'binary';
  if (bareTextParts.size === MAX_REMEMBERED) bareTextParts.clear();
  bareTextParts.set(head, isBare ? root : null);
  return isBare ? root : null;
}

/**
 * Has mailparser read a body, given only the headers that describe it. Much mail is bare text under the same
 * few headers, and setting up mailparser's streams costs more than all else, so its answer to those is kept.
 */
export async function parseTree(headers: Header[], body: string): Promise<Tree> {
  let head = '';
  for (const [name, value] of headers) if (BODY_HEADERS.has(name)) head += `${name}:${value}\n`;
  head += '\n';
  const part =
    head.length <= MAX_REMEMBERED_LENGTH && !NEEDS_DECODING.test(head) && (await bareTextPart(head));
  if (!part) {
    const tree = await parseEntity(`${head}${body}\n`);
    // A boundary that never comes must not hide the text.
    const isUnsplit = tree.root.node.multipart && tree.root.children.length === 0;
    return isUnsplit ? parseTree([], body) : tree;
  }
  const bytes = part.node.flowed ? libmime.decodeFlowed(body, part.node.delSp) : body;
  return {
    root: { ...part, textContent: part.charset ? decodeBytes(bytes, part.charset) : bytes },
    attachments: [],
  };
}
