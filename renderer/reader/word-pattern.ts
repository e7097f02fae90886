const SPACED_LETTER = String.raw`[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]`;
const isSpacedLetter = new RegExp(SPACED_LETTER, 'v');

function wholeWord(phrase: string): string {
  const letters = [...phrase];
  const before = isSpacedLetter.test(letters[0]) ? `(?<!${SPACED_LETTER})` : '';
  const after = isSpacedLetter.test(letters[letters.length - 1]) ? `(?!${SPACED_LETTER})` : '';
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, String.raw`\s*`);
  return before + literal + after;
}

/** Finds the phrases as whole words, or anywhere for scripts written without spaces. Null if there are none. */
export function wordPattern(phrases: string[]): RegExp | null {
  const longestFirst = phrases
    .map((phrase) => phrase.trim())
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  return longestFirst.length ? new RegExp(longestFirst.map(wholeWord).join('|'), 'giv') : null;
}
