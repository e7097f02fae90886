/** How far a message is read past its first `PREFIX_BYTES`: all its text parts, or its attachments too. */
export type Depth = 'text' | 'attachments';

/** The most of a message that is ever read. */
export const FURTHER_BYTES = 4 * 1024 * 1024;
export const MAX_OPENED = 4;
const MAX_OPENED_BYTES = 1024 * 1024;

export type OpenedKind = 'pdf' | 'image' | 'calendar' | 'message';

interface Named {
  type: string;
  name: string;
}

/** Senders often give a file no type but `application/octet-stream`, so its name counts too. */
const KINDS: [OpenedKind, type: RegExp, name: RegExp][] = [
  ['pdf', /^application\/pdf$/, /\.pdf$/i],
  ['image', /^image\/(?:png|jpe?g|gif)$/, /\.(?:png|jpe?g|gif)$/i],
  ['calendar', /^(?:text\/calendar|application\/ics)$/, /\.ics$/i],
  ['message', /^message\/rfc822$/, /\.eml$/i],
];

export function openedKindOf({ type, name }: Named): OpenedKind | undefined {
  return KINDS.find(([, types, names]) => types.test(type) || names.test(name))?.[0];
}

export function isWorthOpening(attachment: Named, size: number): boolean {
  return size <= MAX_OPENED_BYTES && openedKindOf(attachment) !== undefined;
}

/** The depth worth reading to, given what the first reading lacks and how far the caller will go. */
export function depthFor(lacks: Depth[] | undefined, deepest: Depth): Depth | null {
  if (lacks?.includes(deepest)) return deepest;
  return lacks?.includes('text') ? 'text' : null;
}
