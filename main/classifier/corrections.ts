import { groupOf, isNearIdentical, keysOf, sketchOf, type Wording } from '../../shared/likeness.ts';
import type { Example, Specimen } from './example.ts';

/** Corrected messages, filed so that a near copy finds them at once. */
export type CorrectionIndex = Map<string | number, Correction[]>;

interface Correction {
  example: Example;
  wording: Wording;
}

const LATEST_IN_EACH_BUCKET = 12;

function wordingOf({ features, likeness, sender, authentication }: Specimen): Wording {
  const group = likeness ? groupOf(likeness, sender, authentication) : null;
  return { sender, group, sketch: sketchOf(features) };
}

export function addCorrection(index: CorrectionIndex, example: Example): void {
  const correction = { example, wording: wordingOf(example) };
  for (const key of keysOf(correction.wording)) {
    const bucket = index.get(key);
    if (bucket) bucket.push(correction);
    else index.set(key, [correction]);
  }
}

export function removeCorrection(index: CorrectionIndex, example: Example): void {
  for (const key of keysOf(wordingOf(example))) {
    const rest = index.get(key)?.filter((correction) => correction.example !== example);
    if (rest?.length) index.set(key, rest);
    else index.delete(key);
  }
}

/** The corrected messages that this one nearly copies, the latest to arrive first. */
export function correctionsLike(index: CorrectionIndex, message: Specimen): Example[] {
  if (index.size === 0) return [];
  const wording = wordingOf(message);
  const found = new Set<Example>();
  for (const key of keysOf(wording)) {
    for (const correction of index.get(key)?.slice(-LATEST_IN_EACH_BUCKET) ?? []) {
      if (isNearIdentical(wording, correction.wording)) found.add(correction.example);
    }
  }
  return [...found].sort((a, b) => b.receivedAt - a.receivedAt);
}
