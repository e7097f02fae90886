export type Attributes = Partial<Record<string, string>>;

/** What an element passes on to its content that decides whether a reader sees it. */
export interface Look {
  /** Not displayed, which no descendant can undo. */
  removed: boolean;
  /** Too small to read. Layouts set this on wrappers and undo it inside. */
  tiny: boolean;
  colour: string;
  /** Empty when unknown. */
  background: string;
  /** What the rest comes to. */
  isHidden: boolean;
}

function look(removed: boolean, tiny: boolean, colour: string, background: string): Look {
  const isHidden = removed || tiny || colour === background || colour === 'transparent';
  return { removed, tiny, colour, background, isHidden };
}

export const PAGE_LOOK = look(false, false, '#000000', '#ffffff');
export const REMOVED = look(true, false, PAGE_LOOK.colour, PAGE_LOOK.background);

export const onUnknownBackground = ({ removed, tiny, colour }: Look): Look => look(removed, tiny, colour, '');

const REMOVING =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*(?:0|0?\.0\d*)\s*(?:[;!]|$)|(?:left|top|text-indent)\s*:\s*-\d{4})/;
const NO_ROOM = /(?:^|[;\s])(?:max-)?(?:height|width)\s*:\s*0[a-z]*\s*(?:[;!]|$)/;
const CLIPPING = /overflow\s*:\s*hidden/;
const FONT_SIZE = /font-size\s*:\s*([\d.]*)(\w*)/;
const COLOUR = /(?:^|[;\s])color\s*:([^;!]*)/;
const BACKGROUND = /background(?:-color|-image)?\s*:([^;!]*)/;
const COLOUR_NAMES = new Map([
  ['white', '#ffffff'],
  ['black', '#000000'],
]);

function normalColour(value: string): string {
  const colour = value.trim().toLowerCase();
  if (colour.length === 7 && colour[0] === '#') return colour;
  if (/^#[\da-f]{3}$/.test(colour)) return colour.replace(/[\da-f]/g, '$&$&');
  if (/^[\da-f]{6}$/.test(colour)) return `#${colour}`;
  const channels = /^rgb\((\d+), *(\d+), *(\d+)\)$/.exec(colour);
  if (channels) return `#${Buffer.from(channels.slice(1).map(Number)).toString('hex')}`;
  return COLOUR_NAMES.get(colour) ?? colour;
}

function removes(style: string): boolean {
  return REMOVING.test(style) || (CLIPPING.test(style) && NO_ROOM.test(style));
}

function isTiny(style: string, inherited: boolean): boolean {
  const size = FONT_SIZE.exec(style);
  if (!size) return inherited;
  return parseFloat(size[1]) < (size[2] === 'px' || size[2] === 'pt' ? 2.5 : 0.15);
}

export function lookOf(tag: string, attributes: Attributes, parent: Look): Look {
  if (parent.removed) return parent;
  const style = attributes.style?.toLowerCase() ?? '';
  if (attributes.hidden !== undefined || (style && removes(style))) return REMOVED;
  const colour =
    (style && COLOUR.exec(style)?.[1]) || attributes.color || attributes.text || (tag === 'a' && 'link');
  const background = (style && BACKGROUND.exec(style)?.[1]) || attributes.background || attributes.bgcolor;
  if (!style && !colour && !background) return parent;
  return look(
    false,
    isTiny(style, parent.tiny),
    colour ? normalColour(colour) : parent.colour,
    background ? normalColour(background) : parent.background,
  );
}

/** The `.class` and `#id` selectors that a style sheet hides on every screen, so not within `@media`. */
export function hidingSelectors(styleSheet: string): string[] {
  const selectors: string[] = [];
  let depth = 0;
  for (const piece of styleSheet.split('}')) {
    const opened = piece.split('{');
    if (depth === 0 && opened.length === 2 && removes(opened[1].toLowerCase())) {
      for (const selector of opened[0].split(',')) {
        const name = /^(?:[a-z]*)([.#][\w-]+)$/.exec(selector.split('*/').pop()?.trim() ?? '')?.[1];
        if (name) selectors.push(name);
      }
    }
    depth = Math.max(0, depth + opened.length - 2);
  }
  return selectors;
}
