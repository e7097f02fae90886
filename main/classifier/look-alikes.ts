import { SECTION, sectionOf } from '../../shared/features.ts';
import type { Example, Specimen } from './example.ts';

/** Corrected messages, filed under parts of their sketches so that a near copy finds them at once. */
export type CorrectionIndex = Map<number, Correction[]>;

interface Correction {
  example: Example;
  sketch: Sketch;
}

/** The least slot in each bin. Two sketches agree in about the share of words and pairs that the texts do. */
type Sketch = Uint16Array;

const BIN_BITS = 6;
const BINS = 2 ** BIN_BITS;
const EMPTY = 0xffff;
const BANDS = 8;
const LATEST_IN_EACH_BUCKET = 12;
const NEAR_IDENTICAL = 0.8;
const NEAR_IDENTICAL_FROM_SAME_SENDER = 0.6;
/** Between strangers, a few words in common show nothing. */
const FEWEST_SHARED_BINS = 8;

function sketchOf({ features }: Specimen): Sketch {
  const sketch = new Uint16Array(BINS).fill(EMPTY);
  for (const section of [SECTION.words, SECTION.pairs]) {
    const slots = sectionOf(features, section);
    for (let at = 0; at < slots.length; at++) {
      const bin = slots[at] & (BINS - 1);
      sketch[bin] = Math.min(sketch[bin], slots[at] >> BIN_BITS);
    }
  }
  return sketch;
}

/** One key for each stretch of bins, made of the two least values in it. */
function keysOf(sketch: Sketch): number[] {
  const keys: number[] = [];
  for (let band = 0; band < BANDS; band++) {
    let least = EMPTY;
    let second = EMPTY;
    for (let bin = band; bin < BINS; bin += BANDS) {
      second = Math.min(second, Math.max(least, sketch[bin]));
      least = Math.min(least, sketch[bin]);
    }
    if (least !== EMPTY) keys.push((((least << 13) ^ second) * BANDS + band) & 0x3fffffff);
  }
  return keys;
}

function isNearIdentical(message: Specimen, sketch: Sketch, correction: Correction): boolean {
  let shared = 0;
  let filled = 0;
  for (let bin = 0; bin < BINS; bin++) {
    if (sketch[bin] !== correction.sketch[bin]) filled++;
    else if (sketch[bin] !== EMPTY) shared++;
  }
  const likeness = shared / (shared + filled);
  if (message.sender && message.sender === correction.example.sender) {
    return likeness >= NEAR_IDENTICAL_FROM_SAME_SENDER;
  }
  return likeness >= NEAR_IDENTICAL && shared >= FEWEST_SHARED_BINS;
}

export function addCorrection(index: CorrectionIndex, example: Example): void {
  const correction = { example, sketch: sketchOf(example) };
  for (const key of keysOf(correction.sketch)) {
    const bucket = index.get(key);
    if (bucket) bucket.push(correction);
    else index.set(key, [correction]);
  }
}

export function removeCorrection(index: CorrectionIndex, example: Example): void {
  for (const key of keysOf(sketchOf(example))) {
    const rest = index.get(key)?.filter((correction) => correction.example !== example);
    if (rest?.length) index.set(key, rest);
    else index.delete(key);
  }
}

/** The corrected messages that this one nearly copies, the latest to arrive first. */
export function findLookAlikes(index: CorrectionIndex, message: Specimen): Example[] {
  if (index.size === 0) return [];
  const sketch = sketchOf(message);
  const found = new Set<Example>();
  for (const key of keysOf(sketch)) {
    for (const correction of index.get(key)?.slice(-LATEST_IN_EACH_BUCKET) ?? []) {
      if (isNearIdentical(message, sketch, correction)) found.add(correction.example);
    }
  }
  return [...found].sort((a, b) => b.receivedAt - a.receivedAt);
}
