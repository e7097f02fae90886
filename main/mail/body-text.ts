import type { DisguisedLink } from '../../shared/mail.ts';
import { clip, tidySpace, withoutInvisible } from './clean-text.ts';
import { disguisedLinks } from './disguised-links.ts';
import { withoutFilterReport } from './filter-marks.ts';
import { readHtml } from './html-text.ts';
import type { TextPart } from './mime.ts';

export interface BodyText {
  text: string;
  hiddenText: string;
  links: string[];
  structure: string[];
  disguisedLinks: DisguisedLink[];
}

const WRITTEN_LINK = /(?:https?:\/\/|www\.)[!#-&(-;=?-Z\\^-z|~]*[\w/=]/gi;
const PROBE = /[a-z]{4,}|[^\0-\x7f\s]{3}/gi;
const PROBED_CHARACTERS = 800;
const MAX_PROBES = 24;

export function writtenLinks(text: string): string[] {
  return text.match(WRITTEN_LINK) ?? [];
}

/** An honest plain version says what the HTML says. */
function isDecoy(plain: string, htmlText: string): boolean {
  const probes =
    plain.slice(0, PROBED_CHARACTERS).replace(WRITTEN_LINK, '').match(PROBE)?.slice(0, MAX_PROBES) ?? [];
  const said = htmlText.toLowerCase();
  return probes.filter((probe) => said.includes(probe.toLowerCase())).length * 2 < probes.length;
}

/** Padding must not push words past the limit, so a long text is cut early only where that loses nothing. */
function tidyWithin(text: string, limit: number): string {
  const start = tidySpace(text.slice(0, limit * 2));
  return clip(start.length > limit || text.length <= limit * 2 ? start : tidySpace(text), limit);
}

/** Sorts the text of all parts into what a reader sees, up to `limit` characters, and what a reader does not. */
export function bodyText(parts: TextPart[], limit: number): BodyText {
  const pages = parts.map((part) => (part.isHtml ? readHtml(part.text) : null));
  // HTML that was cut off before its first word or picture leaves only the plain version to go by.
  const showsHtml = pages.some(
    (page, index) => parts[index].isAlternative && page && (page.tags.has('img') || /\S/.test(page.visible)),
  );
  const shown: string[] = [];
  const hidden: string[] = [];
  const passedOver: string[] = [];
  parts.forEach((part, index) => {
    const page = pages[index];
    if (page) hidden.push(page.hidden);
    const isPassedOver = !page && part.isAlternative && showsHtml;
    (isPassedOver ? passedOver : shown).push(page ? page.visible : withoutFilterReport(part.text));
  });

  const rawText = shown.join('\n');
  const plainText = withoutInvisible(rawText);
  const text = tidyWithin(plainText, limit);
  const hiddenHtml = tidySpace(withoutInvisible(hidden.join('\n')));
  const decoy = passedOver.filter((plain) => isDecoy(plain, `${text} ${hiddenHtml}`)).join('\n');

  const structure = pages.flatMap((page) => [...(page?.tags ?? [])].map((tag) => `tag:${tag}`));
  if (hiddenHtml) structure.unshift('hidden:html');
  if (decoy) structure.unshift('hidden:plain');
  if (plainText.length < rawText.length) structure.unshift('hidden:characters');
  return {
    text,
    hiddenText: tidySpace(
      withoutInvisible([hiddenHtml, decoy, ...pages.map((page) => page?.title)].join('\n')),
    ),
    links: [...pages.flatMap((page) => page?.links ?? []), ...writtenLinks(plainText)],
    structure,
    disguisedLinks: disguisedLinks(pages.flatMap((page) => page?.anchors ?? [])),
  };
}
