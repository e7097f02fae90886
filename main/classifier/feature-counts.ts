import { FEATURE_SLOTS, SECTION, SECTION_COUNT, sectionOf } from '../../shared/features.ts';
import type { Example } from './example.ts';

/** How many examples of each class there are, and how many of them fill each slot. */
export interface FeatureCounts {
  spam: number;
  good: number;
  inSpam: Int32Array;
  inGood: Int32Array;
  /** Words alone, since among all features too many slots are shared to tell that a word is new. */
  goodWords: Int32Array;
  goodByScript: Map<string, number>;
}

export function emptyCounts(): FeatureCounts {
  return {
    spam: 0,
    good: 0,
    inSpam: new Int32Array(FEATURE_SLOTS),
    inGood: new Int32Array(FEATURE_SLOTS),
    goodWords: new Int32Array(FEATURE_SLOTS),
    goodByScript: new Map(),
  };
}

export function count(
  counts: FeatureCounts,
  { features, sign, script, doubted }: Example,
  change: 1 | -1,
): void {
  if (doubted) return;
  const slots = sign > 0 ? counts.inSpam : counts.inGood;
  counts[sign > 0 ? 'spam' : 'good'] += change;
  for (let at = SECTION_COUNT; at < features.length; at++) slots[features[at]] += change;
  if (sign > 0) return;
  counts.goodByScript.set(script, (counts.goodByScript.get(script) ?? 0) + change);
  const words = sectionOf(features, SECTION.words);
  for (let at = 0; at < words.length; at++) counts.goodWords[words[at]] += change;
}

const SMOOTHING = 2;
const NEUTRAL_WEIGHT = 1;
const LEANING_WEIGHT = 0.6;
const REMEMBERED_COUNTS = 64;

/** A feature counts for more the rarer it is, and the more it leans to one class. */
function squaredScale({ spam, good }: FeatureCounts, inSpam: number, inGood: number): number {
  const total = spam + good + 2;
  const prior = SMOOTHING / total;
  const leaning = Math.abs(Math.log((inSpam / (spam + 1) + prior) / (inGood / (good + 1) + prior)));
  const rarity = Math.log(total / (inSpam + inGood + 1)) / Math.log(total);
  return (NEUTRAL_WEIGHT + LEANING_WEIGHT * leaning) ** 2 * rarity;
}

/** Fills a table of (weight, squared scale) pairs with zero weights and the scales that the counts give. */
export function writeScales(counts: FeatureCounts, table: Float32Array): void {
  const { inSpam, inGood } = counts;
  const remembered = new Float32Array(REMEMBERED_COUNTS ** 2);
  for (let slot = 0; slot < FEATURE_SLOTS; slot++) {
    const spam = inSpam[slot];
    const good = inGood[slot];
    table[2 * slot] = 0;
    table[2 * slot + 1] =
      (spam | good) < REMEMBERED_COUNTS
        ? (remembered[spam * REMEMBERED_COUNTS + good] ||= squaredScale(counts, spam, good))
        : squaredScale(counts, spam, good);
  }
}

const NEARLY_ALL = 0.8;
const USUAL_IN_BOTH = 0.3;

/** The slots that nearly all mail fills, or much of either class, whose features would explain nothing. */
export function commonSlots({ spam, good, inSpam, inGood }: FeatureCounts): Set<number> {
  const common = new Set<number>();
  const [usualInSpam, usualInGood] = [USUAL_IN_BOTH * spam, Math.max(1, USUAL_IN_BOTH * good)];
  for (let slot = 0; slot < FEATURE_SLOTS; slot++) {
    if (inGood[slot] < usualInGood) continue;
    if (inSpam[slot] >= usualInSpam || inSpam[slot] + inGood[slot] >= NEARLY_ALL * (spam + good))
      common.add(slot);
  }
  return common;
}
