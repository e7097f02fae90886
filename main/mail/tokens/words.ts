import { segmentChinese } from './chinese.ts';

const RUNS = /(\p{Script=Han}+)|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;

/** Calls `visit` with each word as it stands in the text, and where it starts. Chinese is segmented. */
export function forEachWord(text: string, visit: (word: string, start: number) => void): void {
  for (const { 0: run, 1: chinese, index } of text.matchAll(RUNS)) {
    let start = index;
    for (const word of chinese ? segmentChinese(run) : [run]) {
      visit(word, start);
      start += word.length;
    }
  }
}

/** The words of a text in order and in lower case. */
export function words(text: string): string[] {
  const found: string[] = [];
  forEachWord(text.normalize('NFKC').toLowerCase(), (word) => found.push(word));
  return found;
}
