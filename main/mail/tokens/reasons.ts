import type { Digest } from '../../../shared/mail.ts';
import type { Reason } from '../../../shared/model.ts';
import type { Origin } from './feature-writer.ts';
import { readableText } from './tokenise.ts';
import { forEachWord } from './words.ts';

const MAX_REASONS = 10;
const MAX_REASON_LENGTH = 80;

/**
 * Turns each feature's part of a score into the words and facts that weigh most. A feature of the text,
 * be it a word, a pair or a fragment, shares its part among the characters it was made of.
 */
export function reasonsFrom(digest: Digest, origins: Origin[], parts: Float64Array): Reason[] {
  const { text, bodyStart } = readableText(digest);
  const reasons = new Map<string, Reason>();
  const add = (kind: Reason['kind'], shown: string, weight: number): void => {
    const id = `${kind} ${shown.toLowerCase()}`;
    const reason = reasons.get(id);
    if (reason) reason.weight += weight;
    else reasons.set(id, { kind, text: shown.slice(0, MAX_REASON_LENGTH).toWellFormed(), weight });
  };

  const byCharacter = new Float64Array(text.length);
  let readLength = 0;
  let factWeight = 0;
  origins.forEach((origin, at) => {
    if ('kind' in origin) {
      factWeight += parts[at];
      if (origins[at + 1] === origin) return;
      add(origin.kind, origin.text, factWeight);
      factWeight = 0;
      return;
    }
    const { start, end } = origin;
    for (let character = start; character < end; character++)
      byCharacter[character] += parts[at] / (end - start);
    readLength = Math.max(readLength, end);
  });

  forEachWord(text.slice(0, readLength), (word, start) => {
    let weight = 0;
    for (let character = start; character < start + word.length; character++)
      weight += byCharacter[character];
    add(start < bodyStart ? 'subject' : 'word', word, weight);
  });

  return [...reasons.values()]
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, MAX_REASONS);
}
