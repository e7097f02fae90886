import { SECTION, SECTION_COUNT } from '../../../shared/features.ts';
import type { Digest } from '../../../shared/mail.ts';
import type { Reason } from '../../../shared/model.ts';
import type { Fact, Origins } from './origins.ts';
import { readableText, type Trace } from './tokenise.ts';
import { wordAround } from './words.ts';

/** Naming a word or fact takes time, so only this many of each are named. */
const CANDIDATES = 24;
const MAX_REASONS = 8;
/** The rest are on the side that the score took. */
const MAX_AGAINST = 3;
/** Most words weigh less than this, and are not worth naming. */
const FAINT = 0.004;
const MAX_REASON_LENGTH = 60;

const FUNCTION_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being both but by can could did do does
  don each for from had has have he her here him his how i if in into is it its just ll me more most much my no not of
  off on one only or other our out over own re same she should so some such than that the their them then there these
  they this those to too up us ve very was we were what when where which while who why will with would you your yours
  aren couldn didn doesn isn wasn won wouldn between within hi http https www com net org
  我们 你们 他们 我的 您的 你的 这个 那个 这些 一个 一下 以及 可以 已经 如果 因为 所以 但是 还是 就是 没有 什么`.split(
    /\s+/,
  ),
);

function mostTelling(reasons: Reason[], score: number): Reason[] {
  let against = 0;
  return heaviest(reasons, Infinity)
    .filter(({ weight }) => Math.abs(weight) >= FAINT)
    .filter(({ weight }) => weight > 0 === score > 0 || ++against <= MAX_AGAINST)
    .slice(0, MAX_REASONS)
    .map((reason) => ({ ...reason, text: reason.text.slice(0, MAX_REASON_LENGTH).toWellFormed() }));
}

/** The few that weigh most either way. */
function heaviest<Item extends { weight: number }>(items: Item[], count: number): Item[] {
  return items.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, count);
}

/** Headers and layout count towards the score, but a person can make nothing of them one by one. */
const isTechnical = ({ kind }: Fact): boolean => kind === 'header' || kind === 'structure';

function weightOf({ firstEntry, endEntry }: Fact, parts: Float64Array): number {
  let weight = 0;
  for (let entry = firstEntry; entry < endEntry; entry++) weight += parts[entry];
  return weight;
}

function factReasons({ facts }: Origins, parts: Float64Array): Reason[] {
  const weighed = facts
    .filter((fact) => !isTechnical(fact))
    .map((fact) => ({ fact, weight: weightOf(fact, parts) }));
  return heaviest(weighed, CANDIDATES).map(({ fact: { kind, value }, weight }) => ({
    kind: kind as Reason['kind'],
    text: (kind === 'link' && URL.parse(value)?.hostname) || value,
    weight,
  }));
}

/** A sign, a lone letter or character, a short number or a word such as "your" tells a reader nothing. */
function isTelling(word: string): boolean {
  return /\p{L}.|.\p{L}|\d{5}/u.test(word) && !FUNCTION_WORDS.has(word.toLowerCase());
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
    // A spelt word must lean that way itself. A Chinese character is only part of a word, which its pairs speak for.
    const leans = origins.ends[entry] - start === 1 || weight * parts[entry] > 0;
    if (Math.abs(weight) >= FAINT && leans) spots.push({ start, weight });
  }

  const found = new Map<number, Reason>();
  for (const spot of heaviest(spots, CANDIDATES)) {
    const { start, end } = wordAround(text, spot.start);
    const word = text.slice(start, end);
    if (!isTelling(word)) continue;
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
    const id = reason.kind + reason.text.toLowerCase();
    const same = merged.get(id);
    if (same) same.weight += reason.weight;
    else merged.set(id, reason);
  }
  return mostTelling([...merged.values()], score);
}

/** Whether headers and layout did more for the score's side than all that the reasons can name. */
export function restsOnSending({ origins }: Trace, parts: Float64Array, score: number): boolean {
  const sending = origins.facts.filter(isTechnical).reduce((sum, fact) => sum + weightOf(fact, parts), 0);
  const rest = parts.reduce((sum, part) => sum + part, 0) - sending;
  return Math.sign(score) * sending > Math.max(FAINT, Math.sign(score) * rest);
}
