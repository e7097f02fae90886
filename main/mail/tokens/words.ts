import { segmentChinese } from './chinese.ts';

const RUNS = /(\p{Script=Han}+)|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;

/** The words of a text in order and in lower case, with Chinese segmented. */
export function words(text: string): string[] {
  const found: string[] = [];
  for (const [run, chinese] of text.normalize('NFKC').toLowerCase().matchAll(RUNS)) {
    if (chinese) for (const word of segmentChinese(run)) found.push(word);
    else found.push(run);
  }
  return found;
}
