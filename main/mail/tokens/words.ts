import { describe, KIND } from './characters.ts';
import { segmentChinese } from './chinese.ts';

const RUNS = /(\p{Script=Han}+)|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;
const HAN = /^\p{Script=Han}$/u;
/** How far to look on each side for the ends of a word. */
const REACH = { spelt: 40, ideographic: 5 };

/** The words of a text in order and in lower case, with Chinese segmented. */
export function words(text: string): string[] {
  const found: string[] = [];
  for (const [run, chinese] of text.normalize('NFKC').toLowerCase().matchAll(RUNS)) {
    if (chinese) for (const word of segmentChinese(run)) found.push(word);
    else found.push(run);
  }
  return found;
}

interface Stretch {
  start: number;
  end: number;
}

function runAround(text: string, at: number, reach: number, belongs: (at: number) => boolean): Stretch {
  let start = at;
  let end = at + 1;
  while (start > Math.max(0, at - reach) && belongs(start - 1)) start--;
  while (end < Math.min(text.length, at + reach) && belongs(end)) end++;
  return { start, end };
}

/** The word, as a reader would cut it, that holds a place in the text. A symbol stands alone. */
export function wordAround(text: string, at: number): Stretch {
  const isSpelt = (place: number): boolean => {
    const kind = describe(text.charCodeAt(place)) >> 16;
    return kind === KIND.LETTER || kind === KIND.DIGIT || kind === KIND.IGNORED;
  };
  const isHan = (place: number): boolean => HAN.test(text[place]);
  if (isSpelt(at)) return runAround(text, at, REACH.spelt, isSpelt);
  if (!isHan(at)) return { start: at, end: at + (text.codePointAt(at)! > 0xffff ? 2 : 1) };

  const run = runAround(text, at, REACH.ideographic, isHan);
  const word = { start: run.start, end: run.start };
  for (const { length } of segmentChinese(text.slice(run.start, run.end))) {
    word.start = word.end;
    word.end += length;
    if (word.end > at) break;
  }
  return word;
}
