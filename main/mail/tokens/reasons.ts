import type { Digest } from '../../../shared/mail.ts';
import type { Reason } from '../../../shared/model.ts';
import type { Origin } from './feature-writer.ts';
import { readableText } from './tokenise.ts';
import { forEachWord } from './words.ts';

const MAX_REASONS = 10;
/** The rest are on the side that the score took. */
const MAX_AGAINST = 4;
/** Headers and structure mean little to most people, so only the strongest are shown. */
const MAX_TECHNICAL = 3;
/** Most words weigh less than this, and are not worth adding up. */
const FAINT = 0.002;
const MAX_REASON_LENGTH = 60;

/** They count towards the score like any word, but tell a reader nothing. */
const FUNCTION_WORDS = new Set(
  `a an and are as at be been but by for from had has have he i if in is it its of on or s she so t than that the
  their them then there they this to was were which will with 的 了 是 在 和 也 就 都 与 及`.split(/\s+/),
);

function mostTelling(reasons: Reason[], score: number): Reason[] {
  let technical = 0;
  let against = 0;
  return reasons
    .filter(({ weight }) => Math.abs(weight) >= FAINT)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .filter(({ kind, weight }) => {
      const isTechnical = kind === 'header' || kind === 'structure';
      if (isTechnical && technical === MAX_TECHNICAL) return false;
      if (weight > 0 !== score > 0 && ++against > MAX_AGAINST) return false;
      if (isTechnical) technical++;
      return true;
    })
    .slice(0, MAX_REASONS)
    .map((reason) => ({ ...reason, text: reason.text.slice(0, MAX_REASON_LENGTH).toWellFormed() }));
}

/**
 * Turns each feature's part of a score into the words and facts that weigh most. A feature of the text,
 * be it a word, a pair or a fragment, shares its part among the characters it was made of.
 */
export function reasonsFrom(digest: Digest, origins: Origin[], parts: Float64Array, score: number): Reason[] {
  const { text, bodyStart } = readableText(digest);
  const reasons = new Map<string, Reason>();
  const add = (kind: Reason['kind'], shown: string, weight: number): void => {
    const id = `${kind} ${shown.toLowerCase()}`;
    const reason = reasons.get(id);
    if (reason) reason.weight += weight;
    else reasons.set(id, { kind, text: shown, weight });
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
    if (Math.abs(weight) < FAINT || FUNCTION_WORDS.has(word.toLowerCase())) return;
    add(start < bodyStart ? 'subject' : 'word', word, weight);
  });

  return mostTelling([...reasons.values()], score);
}
