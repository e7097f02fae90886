import { SECTION, SECTION_COUNT } from '../../../shared/features.ts';
import type { Digest } from '../../../shared/mail.ts';
import type { Reason } from '../../../shared/model.ts';
import type { Fact, Origins } from './origins.ts';
import { stretchAround } from './stretches.ts';
import { readableText, type Trace } from './tokenise.ts';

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

/** A Chinese character that weighs much. Only a dictionary can say which word it is part of. */
interface Spot {
  kind: 'subject' | 'word';
  /** The characters around it, where they start in the text, and its own place among them. */
  run: string;
  start: number;
  at: number;
  /** The weight of the text before each of them, and after the last. */
  running: number[];
}

/** What weighs most in a score. */
export interface Clues {
  /** With no Chinese, these are the reasons as they will be shown. */
  named: Reason[];
  chinese: Spot[];
}

/** The strongest reasons, with the weights of those that read alike added up. */
function mostTelling(reasons: Reason[], score: number): Reason[] {
  const merged = new Map<string, Reason>();
  for (const { kind, text, weight } of reasons) {
    const id = kind + text.toLowerCase();
    const same = merged.get(id);
    if (same) same.weight += weight;
    else merged.set(id, { kind, text, weight });
  }
  const chosen: Reason[] = [];
  let against = 0;
  for (const { kind, text, weight } of heaviest([...merged.values()], Infinity)) {
    if (chosen.length === MAX_REASONS || Math.abs(weight) < FAINT) break;
    if ((kind === 'word' || kind === 'subject') && !isTelling(text)) continue;
    if (weight > 0 === score > 0 || ++against <= MAX_AGAINST)
      chosen.push({ kind, text: text.slice(0, MAX_REASON_LENGTH).toWellFormed(), weight });
  }
  return chosen;
}

/** The few that weigh most either way. */
function heaviest<Item extends { weight: number }>(items: Item[], count: number): Item[] {
  const chosen: Item[] = [];
  // Sorting them all takes several times as long.
  for (const item of items) {
    let at = chosen.length;
    for (; at > 0 && Math.abs(chosen[at - 1].weight) < Math.abs(item.weight); at--) {
      if (at < count) chosen[at] = chosen[at - 1];
    }
    if (at < count) chosen[at] = item;
  }
  return chosen;
}

/** Headers and layout count towards the score, but a person can make nothing of them one by one. */
const isTechnical = ({ kind }: Fact): boolean => kind === 'header' || kind === 'structure';

function weightOf(
  { firstEntry, endEntry }: Pick<Fact, 'firstEntry' | 'endEntry'>,
  parts: Float64Array,
): number {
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

let room = new Float64Array(0);

/** The weight of the text before each character, until the next call. Each word, pair and fragment spreads its part evenly. */
function runningWeights({ starts, ends }: Origins, parts: Float64Array, length: number): Float64Array {
  if (room.length <= length) room = new Float64Array(2 * length + 1);
  const running = room.fill(0, 0, length + 1);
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

function wordClues(digest: Digest, { features, origins }: Trace, parts: Float64Array): Clues {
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

  const [found, chinese] = [new Map<number, Reason>(), [] as Spot[]];
  for (const spot of heaviest(spots, CANDIDATES)) {
    const { start, end, isChinese } = stretchAround(text, spot.start);
    const [kind, run] = [
      start < bodyStart ? ('subject' as const) : ('word' as const),
      text.slice(start, end),
    ];
    if (!isChinese) found.set(start, { kind, text: run, weight: running[end] - running[start] });
    else if (run.length > 1) {
      const weights: number[] = [];
      for (let at = start; at <= end; at++) weights.push(running[at]);
      chinese.push({ kind, run, start, at: spot.start - start, running: weights });
    }
  }
  return { named: [...found.values()], chinese };
}

/** Turns each feature's part of a score into the words and facts that weigh most. */
export function cluesFrom(digest: Digest, trace: Trace, parts: Float64Array, score: number): Clues {
  const { named: words, chinese } = wordClues(digest, trace, parts);
  const named = [...factReasons(trace.origins, parts), ...words];
  return { named: chinese.length > 0 ? named : mostTelling(named, score), chinese };
}

/** `lengthsIn` gives the length of each word in a run of Chinese characters. */
export function reasonsFrom(
  { named, chinese }: Clues,
  score: number,
  lengthsIn: (run: string) => number[],
): Reason[] {
  if (chinese.length === 0) return named;
  const found = new Map<number, Reason>();
  for (const { kind, run, start, at, running } of chinese) {
    let [from, to] = [0, 0];
    for (const length of lengthsIn(run)) if (to <= at) [from, to] = [to, to + length];
    if (to - from > 1)
      found.set(start + from, { kind, text: run.slice(from, to), weight: running[to] - running[from] });
  }
  return mostTelling([...named, ...found.values()], score);
}

/** Whether headers and layout did more for the score's side than all that the reasons can name. */
export function restsOnSending({ origins }: Trace, parts: Float64Array, score: number): boolean {
  const sending = origins.facts.filter(isTechnical).reduce((sum, fact) => sum + weightOf(fact, parts), 0);
  const rest = weightOf({ firstEntry: 0, endEntry: parts.length }, parts) - sending;
  return Math.sign(score) * sending > Math.max(FAINT, Math.sign(score) * rest);
}
