import type { FetchMessageObject, FetchQueryObject, MessageStructureObject as Part } from 'imapflow';
import libmime from 'libmime';
import { type Depth, FURTHER_BYTES, isWorthOpening, MAX_OPENED } from '../../shared/further-reading.ts';
import { decodedSize, nameOf } from './imap-values.ts';
import type { Unfinished } from './mail-server.ts';

type Fetch = (uids: number[], query: FetchQueryObject) => Promise<FetchMessageObject[]>;

const MAX_TEXT_PARTS = 10;
const MAX_PART_BYTES = 1536 * 1024;
/** More than a part's headers and boundary usually take. */
const PART_OVERHEAD = 500;

const isMultipart = ({ type }: Part): boolean => type.startsWith('multipart/');
const leavesOf = (part: Part): Part[] =>
  isMultipart(part) ? (part.childNodes ?? []).flatMap(leavesOf) : [part];
/** A message that is not multipart has one part, which the server leaves unnumbered. */
const sectionOf = ({ part }: Part): string => part ?? '1';

function isShown({ type, disposition, parameters }: Part): boolean {
  if (type === 'message/rfc822') return disposition === 'inline' || parameters?.['x-spam-type'] !== undefined;
  return (type === 'text/plain' || type === 'text/html') && disposition !== 'attachment';
}

function wantedOf(leaves: Part[], depth: Depth): Part[] {
  const mayOpen = (part: Part) =>
    isWorthOpening({ type: part.type, name: nameOf(part) ?? '' }, decodedSize(part));
  const opened = depth === 'attachments' ? leaves.filter((part) => !isShown(part) && mayOpen(part)) : [];
  let room = FURTHER_BYTES;
  return [...leaves.filter(isShown).slice(0, MAX_TEXT_PARTS), ...opened.slice(0, MAX_OPENED)].filter(
    ({ size = 0 }) => (room -= Math.min(size, MAX_PART_BYTES) + PART_OVERHEAD) > 0,
  );
}

const headerBlockOf = (source: Buffer): string => /^[^]*?\n\r?\n/.exec(source.toString('latin1'))?.[0] ?? '';

function areInPrefix(wanted: Part[], leaves: Part[], source: Buffer): boolean {
  const needed = leaves.slice(0, leaves.findLastIndex((part) => wanted.includes(part)) + 1);
  const end = needed.reduce((sum, { size = 0 }) => sum + size + PART_OVERHEAD, headerBlockOf(source).length);
  return end <= source.length;
}

function headersOf({ type, parameters, encoding, disposition, dispositionParameters }: Part): string {
  const line = (name: string, value: string | undefined, params = {}) =>
    value ? `${name}: ${libmime.buildHeaderValue({ value, params })}\r\n` : '';
  return [
    line('Content-Type', type, parameters),
    line('Content-Transfer-Encoding', encoding),
    line('Content-Disposition', disposition, dispositionParameters),
  ].join('');
}

function bodyOf(part: Part, contents: Map<string, Buffer>): string {
  if (!isMultipart(part)) return contents.get(sectionOf(part))?.toString('latin1') ?? '';
  const mark = `--${part.parameters?.boundary}`;
  const children = (part.childNodes ?? []).map(
    (child) => `${headersOf(child)}\r\n${bodyOf(child, contents)}`,
  );
  return `${children.map((child) => `${mark}\r\n${child}\r\n`).join('')}${mark}--`;
}

/** Messages of the same shape are fetched together, so that a batch takes few round trips. */
export async function fetchParts(fetch: Fetch, messages: Unfinished[]): Promise<Map<number, Buffer>> {
  const rows = await fetch(
    messages.map(({ uid }) => uid),
    { uid: true, bodyStructure: true },
  );
  const rebuilt = new Map<number, Buffer>();
  const plans = messages.flatMap(({ uid, source, depth }) => {
    const root = rows.find((row) => row.uid === uid && row.bodyStructure)?.bodyStructure;
    if (!root) return [];
    const leaves = leavesOf(root);
    const wanted = wantedOf(leaves, depth);
    if (!areInPrefix(wanted, leaves, source)) return [{ uid, source, root, sections: wanted.map(sectionOf) }];
    if (!wanted.every(isShown)) rebuilt.set(uid, source);
    return [];
  });
  for (const alike of Map.groupBy(plans, ({ sections }) => sections.join()).values()) {
    const bodyParts = alike[0].sections.map((key) => ({ key, maxLength: MAX_PART_BYTES }));
    const fetched = await fetch(
      alike.map(({ uid }) => uid),
      { uid: true, bodyParts },
    );
    for (const { uid, source, root, sections } of alike) {
      const contents = fetched.find((row) => row.uid === uid && row.bodyParts)?.bodyParts;
      // With a part missing, it would say less than its prefix does.
      if (!contents || !sections.every((section) => contents.get(section))) continue;
      rebuilt.set(uid, Buffer.from(headerBlockOf(source) + bodyOf(root, contents), 'latin1'));
    }
  }
  return rebuilt;
}
