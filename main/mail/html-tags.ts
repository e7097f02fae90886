/** What HTML's rules say of a tag. */
export interface Tag {
  name: string;
  isVoid: boolean;
  breaksLine: boolean;
  /** Its content is not part of the page. */
  isRawText: boolean;
  /** Whether its content is SVG or MathML, or null if that is as around it. */
  isForeign: boolean | null;
  /** Open elements that it ends, whose own end tags are optional. */
  ends: string[];
}

const names = (list: string): string[] => list.split(/\s+/);

const VOID = new Set(
  names(
    'area base basefont br col command embed frame hr img input isindex keygen link meta param source track wbr',
  ),
);
const LINE_BREAKING = new Set(
  names(`address article blockquote br center dd div dt footer h1 h2 h3 h4 h5 h6 header hr li option p pre section
    table td th tr`),
);
const RAW_TEXT = new Set(names('style script title'));
const FOREIGN = new Set(names('svg math'));
const HTML_WITHIN_FOREIGN = new Set(names('annotation-xml desc foreignobject mi mn mo ms mtext title'));

const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const CONTROLS = 'button datalist input select textarea';
const BLOCKS = `address article aside blockquote details div dl fieldset figcaption figure footer form header hr main
  nav ol p pre section table ul`;
/** Tags, and the elements that any of them ends. */
const ENDINGS = new Map(
  [
    [BLOCKS, 'p'],
    [HEADINGS, `${HEADINGS} p`],
    [`${CONTROLS} output`, `${CONTROLS} optgroup option`],
    ['optgroup', 'optgroup option'],
    ['option', 'option'],
    ['tbody tfoot', 'tbody thead'],
    ['tr', 'td th tr'],
    ['td', 'td th thead'],
    ['th', 'th'],
    ['dd dt', 'dd dt'],
    ['rp rt', 'rp rt'],
    ['li', 'li'],
    ['a', 'a'],
    ['body', 'head link script'],
  ].flatMap(([tags, ended]) => names(tags).map((name) => [name, names(ended)] as const)),
);

/** `name` is in lower case. */
export function tagNamed(name: string): Tag {
  return {
    name,
    isVoid: VOID.has(name),
    breaksLine: LINE_BREAKING.has(name),
    isRawText: RAW_TEXT.has(name),
    isForeign: FOREIGN.has(name) || (HTML_WITHIN_FOREIGN.has(name) ? false : null),
    ends: ENDINGS.get(name) ?? [],
  };
}
