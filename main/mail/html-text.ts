import { type Handler, Parser } from 'htmlparser2';
import type { Anchor } from './disguised-links.ts';
import {
  type Attributes,
  hidingSelectors,
  type Look,
  lookOf,
  onUnknownBackground,
  PAGE_LOOK,
  REMOVED,
} from './html-visibility.ts';
import { UnreadableError } from './unreadable.ts';

/** Far above real mail, unclosed tags included. Parsing time grows with the square of the depth. */
export const MAX_HTML_DEPTH = 2000;

const LINE_BREAKING = new Set(
  `address article blockquote br center dd div dt footer h1 h2 h3 h4 h5 h6 header hr li option p pre section
  table td th tr`.split(/\s+/),
);
/** Their content is not part of the page. */
const RAW_TEXT = new Set(['style', 'script', 'title']);

export interface HtmlText {
  visible: string;
  hidden: string;
  title: string;
  /** Link, image and form addresses. */
  links: string[];
  anchors: Anchor[];
  tags: Set<string>;
}

class TextCollector implements Partial<Handler>, HtmlText {
  visible = '';
  hidden = '';
  title = '';
  readonly links: string[] = [];
  readonly anchors: Anchor[] = [];
  readonly tags = new Set<string>();
  readonly #looks: Look[] = [];
  readonly #hidingSelectors = new Set<string>();
  #look = PAGE_LOOK;
  #anchor: Anchor | null = null;
  #rawText: string | null = null;

  onopentag(name: string, attributes: Attributes): void {
    if (this.#looks.length === MAX_HTML_DEPTH) throw new UnreadableError('nested-too-deep');
    // Within SVG, names come in their own mixed case.
    this.tags.add(name.toLowerCase());
    this.#looks.push(this.#look);
    // A style sheet may paint behind an element that it can name.
    const isPainted =
      attributes.class !== undefined && this.#look.background !== '' && this.tags.has('style');
    const parent = isPainted ? onUnknownBackground(this.#look) : this.#look;
    this.#look =
      name === 'template' || this.#isHiddenBySheet(attributes) ? REMOVED : lookOf(name, attributes, parent);
    if (RAW_TEXT.has(name)) this.#rawText = '';
    const address = attributes.href ?? attributes.src ?? attributes.action;
    if (address) this.links.push(address);
    if (name === 'a' && address) this.anchors.push((this.#anchor = { text: '', address }));
    if (attributes.alt) this.#write(` ${attributes.alt} `);
    if (LINE_BREAKING.has(name)) this.#write('\n');
  }

  ontext(text: string): void {
    if (this.#anchor && !this.#look.isHidden) this.#anchor.text += text;
    if (this.#rawText === null) this.#write(text.includes('\n') ? text.replaceAll('\n', ' ') : text);
    else this.#rawText += text;
  }

  onclosetag(name: string): void {
    if (name === 'style')
      for (const selector of hidingSelectors(this.#rawText ?? '')) this.#hidingSelectors.add(selector);
    if (name === 'title') this.title = this.#rawText ?? '';
    if (name === 'a') this.#anchor = null;
    this.#rawText = null;
    if (LINE_BREAKING.has(name)) this.#write('\n');
    const closed = this.#look;
    this.#look = this.#looks.pop() ?? PAGE_LOOK;
    if (closed.isHidden && !this.#look.isHidden) this.hidden += ' ';
  }

  #isHiddenBySheet({ id, class: classes }: Attributes): boolean {
    const selectors = this.#hidingSelectors;
    if (selectors.size === 0) return false;
    return (
      selectors.has(`#${id}`) || (classes?.split(' ').some((name) => selectors.has(`.${name}`)) ?? false)
    );
  }

  #write(text: string): void {
    if (this.#look.isHidden) this.hidden += text;
    else this.visible += text;
  }
}

/** Sorts a page's text into what a reader sees and what is hidden. Inline tags do not break up words. */
export function readHtml(html: string): HtmlText {
  const collector = new TextCollector();
  new Parser(collector).end(html);
  return collector;
}
