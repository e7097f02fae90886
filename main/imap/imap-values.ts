import type { MessageStructureObject } from 'imapflow';
import { Flag, JUNK_KEYWORDS } from '../../shared/flags.ts';
import type { Attachment } from '../../shared/mail.ts';
import { KEYWORD_NAMES } from './keywords.ts';

/** Thunderbird spells the junk keywords without the dollar sign. */
const FLAG_BITS = new Map<string, number>([
  ['\\seen', Flag.seen],
  ['\\flagged', Flag.flagged],
  ['\\answered', Flag.answered],
  ['\\deleted', Flag.deleted],
  ...[...KEYWORD_NAMES].map(([bit, name]) => [name.toLowerCase(), bit] as const),
  ['junk', Flag.junk],
  ['notjunk', Flag.notJunk],
  ['nonjunk', Flag.notJunk],
]);

export const flagBit = (name: string): number => FLAG_BITS.get(name.toLowerCase()) ?? 0;

/** Both junk keywords together count as neither. */
export const withoutConflict = (bits: number): number =>
  (bits & JUNK_KEYWORDS) === JUNK_KEYWORDS ? bits & ~JUNK_KEYWORDS : bits;

export function flagBits(names: Iterable<string> = []): number {
  let bits = 0;
  for (const name of names) bits |= flagBit(name);
  return withoutConflict(bits);
}

/** Packs UIDs into ascending ranges: QQ rejects any other order. */
export function uidSet(uids: number[]): string {
  const ranges: [number, number][] = [];
  for (const uid of uids.toSorted((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && uid <= last[1] + 1) last[1] = uid;
    else ranges.push([uid, uid]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}:${last}`)).join(',');
}

export const nameOf = (part: MessageStructureObject): string | undefined =>
  part.dispositionParameters?.filename ?? part.parameters?.name;

export const decodedSize = ({ size = 0, encoding }: MessageStructureObject): number =>
  Math.round(size * (encoding === 'base64' ? 57 / 78 : 1));

export function attachmentsOf(part: MessageStructureObject): Attachment[] {
  const name = nameOf(part);
  if (name === undefined && part.disposition !== 'attachment')
    return (part.childNodes ?? []).flatMap(attachmentsOf);
  return [{ name: name ?? '', type: part.type, size: decodedSize(part) }];
}
