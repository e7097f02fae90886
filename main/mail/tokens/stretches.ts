import { describe, KIND } from './characters.ts';
import { isHanUnit } from './script.ts';

/** How far to look on each side for the ends of a word. */
const REACH = { spelt: 40, ideographic: 5 };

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

/** The word that holds a place in the text or, in Chinese, the characters around it. A symbol stands alone. */
export function stretchAround(text: string, at: number): Stretch & { isChinese: boolean } {
  const isSpelt = (place: number): boolean => {
    const kind = describe(text.charCodeAt(place)) >> 16;
    return kind === KIND.LETTER || kind === KIND.DIGIT || kind === KIND.IGNORED;
  };
  const isHan = (place: number): boolean => isHanUnit(text.charCodeAt(place));
  const isChinese = !isSpelt(at) && isHan(at);
  const { start, end } = isChinese
    ? runAround(text, at, REACH.ideographic, isHan)
    : isSpelt(at)
      ? runAround(text, at, REACH.spelt, isSpelt)
      : { start: at, end: at + (text.codePointAt(at)! > 0xffff ? 2 : 1) };
  return { start, end, isChinese };
}
