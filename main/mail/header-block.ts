/** A lower-case name and its value. */
export type Header = [name: string, value: string];

const FIELD_NAME = /[!-9;-~]+(?=[ \t]*:)/y;
const ESSENTIAL_FIELD = /^(?:from|to|subject|date|message-id|mime-version|content-type):/im;

/** Where the field that starts at `start` ends, its folded lines included. */
function fieldEnd(message: string, start: number): number {
  let end = message.indexOf('\n', start);
  while (end >= 0 && (message[end + 1] === ' ' || message[end + 1] === '\t')) {
    end = message.indexOf('\n', end + 1);
  }
  return end < 0 ? message.length : end;
}

/**
 * Parts a canonical message into its top headers and its body, so that only the headers in use get decoded.
 * A line that is no header starts the body, unless real headers follow it: then it is a broken fold.
 */
export function splitHeaderBlock(message: string): { headers: Header[]; body: string } {
  const blankLine = message.indexOf('\n\n');
  const blockEnd = blankLine < 0 ? message.length : blankLine;
  const headers: Header[] = [];
  let nextEssential = -1;
  for (let start = 0; start < blockEnd;) {
    const end = fieldEnd(message, start);
    FIELD_NAME.lastIndex = start;
    if (FIELD_NAME.test(message)) {
      const name = message.slice(start, FIELD_NAME.lastIndex).toLowerCase();
      headers.push([name, message.slice(message.indexOf(':', start) + 1, end)]);
    } else if (nextEssential < start) {
      const distance = message.slice(start, blockEnd).search(ESSENTIAL_FIELD);
      if (distance < 0) return { headers, body: message.slice(start) };
      nextEssential = start + distance;
    }
    start = end + 1;
  }
  return { headers, body: message.slice(blockEnd + 2) };
}

/** For decoded text only: in a byte string, trimming would cut a character that ends in 0xA0. */
export function unfold(value: string): string {
  return (value.includes('\n') ? value.replace(/\n[ \t]*/g, ' ') : value).trim();
}

export function valuesOf(headers: Header[], name: string): string[] {
  return headers.filter((header) => header[0] === name).map((header) => header[1]);
}

export function firstValue(headers: Header[], name: string): string {
  return headers.find((header) => header[0] === name)?.[1] ?? '';
}
