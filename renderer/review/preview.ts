import type { MessageRow } from '../../shared/review.ts';

const PADDING = /^[\s\p{Pd}|:,.!·•：，。！]+/u;
/** The cut would fall inside a word, or between a name and the sentence that it begins. */
const RUNS_ON = /^(?:[\p{Script=Latin}\p{N}'’]| \p{Ll})/u;

/** The start of a message's text, less the sender's name and the subject, which its row has already said. */
export function previewOf({
  snippet,
  fromName,
  subject,
}: Pick<MessageRow, 'snippet' | 'fromName' | 'subject'>): string {
  for (const said of [subject.trim(), fromName.trim()]) {
    const [start, rest] = [snippet.slice(0, said.length), snippet.slice(said.length)];
    if (said && start.toLowerCase() === said.toLowerCase() && !RUNS_ON.test(rest))
      return previewOf({ snippet: rest.replace(PADDING, ''), fromName, subject });
  }
  return snippet;
}
