import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { type Tag, tagNamed } from './html-tags.ts';
import { UnreadableError } from './unreadable.ts';

/** Far above real mail, unclosed tags included. Parsing time grows with the square of the depth. */
export const MAX_HTML_DEPTH = 2000;

/** The attributes that say what a reader sees, or where a link leads. Having one shape, they are quick to read. */
export class Attributes {
  action?: string;
  alt?: string;
  background?: string;
  bgcolor?: string;
  class?: string;
  color?: string;
  hidden?: string;
  href?: string;
  id?: string;
  src?: string;
  style?: string;
  text?: string;
}

const NO_ATTRIBUTES = new Attributes();
const ATTRIBUTE_NAMES = new Set(Object.keys(NO_ATTRIBUTES));

/** Hears of a page's elements in order. Each one that is opened is closed. */
export interface ElementListener {
  open(tag: Tag, attributes: Attributes): void;
  text(text: string): void;
  close(tag: Tag): void;
}

/** Nests htmlparser2's tokens. Its own parser takes twice as long, since it builds every name and attribute. */
class Nesting implements TokenizerCallbacks {
  readonly #html: string;
  readonly #listener: ElementListener;
  /** By each spelling met so far. */
  readonly #tags = new Map<string, Tag>();
  readonly #open: Tag[] = [];
  readonly #foreign: boolean[] = [];
  #starting = '';
  #attributes = NO_ATTRIBUTES;
  #attribute: keyof Attributes | null = null;
  #value = '';

  constructor(html: string, listener: ElementListener) {
    this.#html = html;
    this.#listener = listener;
  }

  isInForeignContext(): boolean {
    return this.#foreign.at(-1) ?? false;
  }

  ontext(start: number, end: number): void {
    this.#listener.text(this.#html.slice(start, end));
  }

  ontextentity(codePoint: number): void {
    this.#listener.text(String.fromCodePoint(codePoint));
  }

  oncdata(start: number, end: number, closingLength: number): void {
    if (this.isInForeignContext()) this.ontext(start, end - closingLength);
  }

  onopentagname(start: number, end: number): void {
    this.#starting = this.#html.slice(start, end);
    this.#attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    const name = this.#html.slice(start, end).toLowerCase();
    this.#attribute = ATTRIBUTE_NAMES.has(name) ? (name as keyof Attributes) : null;
    this.#value = '';
  }

  onattribdata(start: number, end: number): void {
    if (this.#attribute) this.#value += this.#html.slice(start, end);
  }

  onattribentity(codePoint: number): void {
    if (this.#attribute) this.#value += String.fromCodePoint(codePoint);
  }

  onattribend(): void {
    if (!this.#attribute) return;
    if (this.#attributes === NO_ATTRIBUTES) this.#attributes = new Attributes();
    this.#attributes[this.#attribute] ??= this.#value;
  }

  onopentagend(): void {
    this.#start(this.#tagSpelt(this.#starting), this.#attributes);
  }

  onselfclosingtag(): void {
    const isOpen = this.#start(this.#tagSpelt(this.#starting), this.#attributes);
    if (isOpen && this.isInForeignContext()) this.#end();
  }

  onclosetag(start: number, end: number): void {
    const tag = this.#tagSpelt(this.#html.slice(start, end));
    const depth = this.#open.lastIndexOf(tag);
    if (depth >= 0) while (this.#open.length > depth) this.#end();
    // These two stand for an empty element when nothing is open for them to close.
    else if ((tag.name === 'p' || tag.name === 'br') && this.#start(tag, NO_ATTRIBUTES)) this.#end();
  }

  onend(): void {
    while (this.#open.length > 0) this.#end();
  }

  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  #tagSpelt(spelling: string): Tag {
    let tag = this.#tags.get(spelling);
    if (!tag) {
      const name = spelling.toLowerCase();
      tag = this.#tags.get(name) ?? tagNamed(name);
      this.#tags.set(name, tag).set(spelling, tag);
    }
    return tag.name === 'image' && !this.isInForeignContext() ? this.#tagSpelt('img') : tag;
  }

  /** Says whether the element is left open. */
  #start(tag: Tag, attributes: Attributes): boolean {
    const open = this.#open;
    // Browsers ignore a form within a form.
    if (tag.name === 'form' && open.includes(tag)) return false;
    while (open.length > 0 && tag.ends.includes(open[open.length - 1].name)) this.#end();
    if (open.length === MAX_HTML_DEPTH) throw new UnreadableError('nested-too-deep');
    this.#listener.open(tag, attributes);
    if (tag.isVoid) {
      this.#listener.close(tag);
      return false;
    }
    this.#foreign.push(tag.isForeign ?? this.isInForeignContext());
    open.push(tag);
    return true;
  }

  #end(): void {
    this.#foreign.pop();
    this.#listener.close(this.#open.pop()!);
  }
}

export function readElements(html: string, listener: ElementListener): void {
  const tokenizer = new Tokenizer({}, new Nesting(html, listener));
  tokenizer.write(html);
  tokenizer.end();
}
