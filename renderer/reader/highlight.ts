import type { Reason } from '../../shared/model.ts';
import { wordPattern } from './word-pattern.ts';

const MOST_HIGHLIGHTS = 500;

function findRanges(root: HTMLElement, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  const texts = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const match of (text.nodeValue ?? '').matchAll(pattern)) {
      const range = root.ownerDocument.createRange();
      range.setStart(text, match.index);
      range.setEnd(text, match.index + match[0].length);
      if (ranges.push(range) === MOST_HIGHLIGHTS) return ranges;
    }
  }
  return ranges;
}

/** Colours the telling words without changing the mail's markup. Returns a function that clears them. */
export function highlightReasons(root: HTMLElement, reasons: Reason[]): () => void {
  const view = root.ownerDocument.defaultView;
  const words = reasons.filter(({ kind }) => kind === 'word' || kind === 'subject');
  for (const [name, sign] of [
    ['spam', 1],
    ['good', -1],
  ] as const) {
    const pattern = wordPattern(
      words.filter(({ weight }) => Math.sign(weight) === sign).map(({ text }) => text),
    );
    if (pattern) view?.CSS.highlights.set(name, new view.Highlight(...findRanges(root, pattern)));
  }
  const highlights = view?.CSS.highlights;
  return () => highlights?.clear();
}
