/* eslint-disable no-control-regex -- control characters are what this file removes */

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800\0-\x08\x0e-\x1f\x7f-\x9f]+/gu;
/** Could rewrite a terminal, or reverse the text around it. */
const UNSAFE_TO_SHOW = /[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+/g;
const BEYOND_PRINTABLE_ASCII = /[^ -~\n\t]/;

/** At most `length` code units, never ending in half a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const last = text.charCodeAt(length - 1);
  return text.slice(0, last >= 0xd800 && last < 0xdc00 ? length - 1 : length);
}

/** Drops zero-width and control characters, which spam puts inside words to break them up. */
export function withoutInvisible(text: string): string {
  return BEYOND_PRINTABLE_ASCII.test(text) ? text.replace(INVISIBLE, '') : text;
}

/** One line that is safe to show. Joiners stay, since emoji and several scripts need them. */
export function displayLine(text: string, length: number): string {
  return clip(text, length)
    .replace(UNSAFE_TO_SHOW, '')
    .replace(/[\t-\r\u2028\u2029]+/g, ' ')
    .trim();
}

/** Single spaces, and no blank or indented lines. */
export function tidySpace(text: string): string {
  return text
    .replace(/[^\S\n]{2,}|[^\S\n ]/g, ' ')
    .replace(/ \n[ \n]*|\n[ \n]+/g, '\n')
    .trim();
}
