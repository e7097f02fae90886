import { SECTION, SECTION_COUNT } from '../../../shared/features.ts';
import type { Digest } from '../../../shared/mail.ts';
import type { Reason } from '../../../shared/model.ts';
import { headerInBrief } from './header-in-brief.ts';
import type { Fact, Origins } from './origins.ts';
import { readableText, type Trace } from './tokenise.ts';
import { wordAround } from './words.ts';

/** Naming a word or fact takes time, so only this many of each are named. */
const CANDIDATES = 16;
const MAX_REASONS = 10;
/** The rest are on the side that the score took. */
const MAX_AGAINST = 4;
/** Headers and structure mean little to most people, so only the strongest are shown. */
const MAX_TECHNICAL = 3;
/** Most words weigh less than this, and are not worth naming. */
const FAINT = 0.004;
const MAX_REASON_LENGTH = 60;

/** They count towards the score like any word, but tell a reader nothing. */
const FUNCTION_WORDS = new Set(
  `a an and are as at be been but by for from had has have he i if in is it its of on or s she so t than that the
  their them then there they this to was were which will with http https www com net org 的 了 是 在 和 也 就 都 与 及 ， 。 、 ：`.split(
    /\s+/,
  ),
);

function mostTelling(reasons: Reason[], score: number): Reason[] {
  let technical = 0;
  let against = 0;
  return heaviest(reasons, Infinity)
    .filter(({ weight }) => Math.abs(weight) >= FAINT)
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

/** The few that weigh most either way. */
function heaviest<Item extends { weight: number }>(items: Item[], count: number): Item[] {
  return items.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, count);
}

function nameOf({ kind, role, value }: Fact): string {
  if (kind === 'header') return headerInBrief(role, value);
  return (kind === 'link' && URL.parse(value)?.hostname) || value;
}

function factReasons({ facts }: Origins, parts: Float64Array): Reason[] {
  const weighed = facts.map((fact) => {
    let weight = 0;
    for (let entry = fact.firstEntry; entry < fact.endEntry; entry++) weight += parts[entry];
    return { fact, weight };
  });
  return heaviest(weighed, CANDIDATES).map(({ fact, weight }) => ({
    kind: fact.kind,
    text: nameOf(fact),
    weight,
  }));
}

/** The weight of the text before each character. Each word, pair and fragment spreads its part evenly. */
function runningWeights({ starts, ends }: Origins, parts: Float64Array, length: number): Float64Array {
  const running = new Float64Array(length + 1);
  for (let entry = SECTION_COUNT; entry < parts.length; entry++) {
    if (starts[entry] === ends[entry]) continue;
    const perCharacter = parts[entry] / (ends[entry] - starts[entry]);
    running[starts[entry]] += perCharacter;
    running[ends[entry]] -= perCharacter;
  }
  for (let at = 0, here = 0, before = 0; at <= length; at++) {
    here += running[at];
    running[at] = before;
    before += here;
  }
  return running;
}

function wordReasons(digest: Digest, { features, origins }: Trace, parts: Float64Array): Reason[] {
  const { text, bodyStart } = readableText(digest);
  const running = runningWeights(origins, parts, text.length);
  const spots: { start: number; weight: number }[] = [];
  for (let entry = features[SECTION.words - 1]; entry < features[SECTION.words]; entry++) {
    const start = origins.starts[entry];
    const weight = running[origins.ends[entry]] - running[start];
    if (Math.abs(weight) >= FAINT) spots.push({ start, weight });
  }

  const found = new Map<number, Reason>();
  for (const spot of heaviest(spots, CANDIDATES)) {
    const { start, end } = wordAround(text, spot.start);
    const word = text.slice(start, end);
    if (FUNCTION_WORDS.has(word.toLowerCase()) || /^\d{1,3}$/.test(word)) continue;
    found.set(start, {
      kind: start < bodyStart ? 'subject' : 'word',
      text: word,
      weight: running[end] - running[start],
    });
  }
  return [...found.values()];
}

/** Turns each feature's part of a score into the words and facts that weigh most. */
export function reasonsFrom(digest: Digest, trace: Trace, parts: Float64Array, score: number): Reason[] {
  const merged = new Map<string, Reason>();
  for (const reason of [...factReasons(trace.origins, parts), ...wordReasons(digest, trace, parts)]) {
    const id = reason.kind + reason.text;
    const same = merged.get(id);
    if (same) same.weight += reason.weight;
    else merged.set(id, reason);
  }
  return mostTelling([...merged.values()], score);
}
