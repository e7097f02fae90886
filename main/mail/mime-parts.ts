import type { Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import { MimeNode, Splitter, type SplitterChunk } from '@zone-eu/mailsplit';
import libbase64 from 'libbase64';
import libmime from 'libmime';
import libqp from 'libqp';
import { remembered } from '../../shared/remembered.ts';
import { byteString, canonicalPrefix } from './canonical.ts';
import { splitHeaderBlock, type Header } from './header-block.ts';
import { UnreadableError } from './unreadable.ts';

export const MAX_PARTS = 1000;
export const MAX_NESTING = 50;

export interface Part {
  /** `embedded` is a message shown in line, whose own parts follow it. */
  role: 'container' | 'text' | 'attachment' | 'embedded';
  type: string;
  charset: string;
  /** Empty unless it is base64 or quoted-printable. */
  encoding: string;
  name: string;
  contentId: string;
  /** How many parts enclose it. */
  depth: number;
  /** One of several versions of the same content, of which a reader sees one. */
  isAlternative: boolean;
  /** SpamAssassin's mark on the message that it has wrapped in its report. */
  isOriginal: boolean;
  /** A byte string, with the transfer encoding undone. */
  content: string;
}

type Node = Extract<SplitterChunk, { type: 'node' }>;
type Place = Pick<Part, 'depth' | 'isAlternative'>;

const BODY_HEADERS = new Set(['content-type', 'content-transfer-encoding', 'content-disposition']);
const TEXT_TYPES = new Set(['text/plain', 'text/html', 'message/delivery-status']);
const TYPE_WITHOUT_SEMICOLON = /^content-type:\s{0,9}[\w.+-]+\/[\w.+-]+(?=\s{1,80}[\w-]+=)/gim;
const ORIGINAL_MARK = /;\s*x-spam-type="?original/i;
const TRANSFER_DECODERS = new Map([
  ['base64', (body: string) => libbase64.decode(body)],
  ['quoted-printable', (body: string) => libqp.decode(Buffer.from(body, 'latin1'))],
]);

const mended = (entity: string): Buffer =>
  Buffer.from(entity.replace(TYPE_WITHOUT_SEMICOLON, '$&;'), 'latin1');

/** Most mail describes its body in one of a few ways. */
const rootNodeOf = remembered((head): Node => {
  const node = new MimeNode(false);
  node.addHeaderChunk(mended(head));
  node.parseHeaders();
  return node;
}, 200);

/** Each node of a multipart entity, in order, with its body. */
async function split(entity: string): Promise<Map<Node, string>> {
  const bodies = new Map<Node, string>();
  const splitter = new Splitter({ ignoreEmbedded: true, maxChildNodes: MAX_PARTS });
  splitter.on('data', (chunk: SplitterChunk) => {
    if (chunk.type === 'node') bodies.set(chunk, '');
    if (chunk.type === 'body') bodies.set(chunk.node, bodies.get(chunk.node) + byteString(chunk.value));
  });
  // Its declared events hide those of the stream that it is.
  await finished(splitter.end(mended(entity)) as Transform).catch(() => {
    throw new UnreadableError('too-many-parts');
  });
  return bodies;
}

async function nodesOf(headers: Header[], body: string): Promise<Map<Node, string>> {
  let head = '';
  for (const [name, value] of headers) if (BODY_HEADERS.has(name)) head += `${name}:${value}\n`;
  const root = rootNodeOf(`${head}\n`);
  if (!root.multipart) return new Map([[root, body]]);
  const nodes = await split(`${head}\n${body}\n`);
  // A boundary that never comes must not hide the text.
  return nodes.size > 1 ? nodes : nodesOf([], body);
}

function roleOf({ multipart, disposition }: Node, type: string): Part['role'] {
  if (multipart) return 'container';
  if (type === 'message/rfc822' && disposition === 'inline') return 'embedded';
  return (disposition || 'inline') === 'inline' && TEXT_TYPES.has(type) ? 'text' : 'attachment';
}

function partOf(node: Node, body: string, place: Place): Part {
  const header = (name: string): string => (node.headers ? node.headers.getFirst(name) : '');
  const decode = node.multipart ? undefined : TRANSFER_DECODERS.get(node.encoding || '');
  const content = decode ? byteString(decode(body)) : body;
  const type = node.contentType && node.contentType.includes('/') ? node.contentType : 'text/plain';
  return {
    role: roleOf(node, type),
    type,
    charset: (!node.multipart && node.charset) || '',
    encoding: (decode && node.encoding) || '',
    name: node.filename || '',
    contentId: header('content-id').replace(/^<|>$/g, '').trim(),
    depth: place.depth,
    isAlternative: place.isAlternative,
    isOriginal: ORIGINAL_MARK.test(header('content-type')),
    content: node.flowed ? libmime.decodeFlowed(content, node.delSp) : content,
  };
}

function placeWithin({ depth, isAlternative, type }: Part): Place {
  if (depth === MAX_NESTING) throw new UnreadableError('nested-too-deep');
  return { depth: depth + 1, isAlternative: isAlternative || type === 'multipart/alternative' };
}

/** The message that a part holds, in canonical form. */
export function messageIn({ content }: Part): string {
  return canonicalPrefix(Buffer.from(content, 'latin1'), Infinity);
}

async function collect(headers: Header[], body: string, top: Place, parts: Part[]): Promise<Part[]> {
  const found = new Map<Node | false, Part>();
  for (const [node, content] of await nodesOf(headers, body)) {
    const parent = found.get(node.parentNode);
    const part = partOf(node, content, parent ? placeWithin(parent) : top);
    found.set(node, part);
    if (parts.push(part) > MAX_PARTS) throw new UnreadableError('too-many-parts');
    if (part.role !== 'embedded') continue;
    const embedded = splitHeaderBlock(messageIn(part));
    await collect(embedded.headers, embedded.body, placeWithin(part), parts);
  }
  return parts;
}

/** Every part of a message in order, starting with the message itself. Rejects past the limits. */
export function partsOf(headers: Header[], body: string): Promise<Part[]> {
  return collect(headers, body, { depth: 0, isAlternative: false }, []);
}
