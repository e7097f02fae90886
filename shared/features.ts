/** Kinds of feature. Each is scaled to its own length, so a long text cannot drown the sender. */
export const SECTION = {
  subject: 0,
  words: 1,
  sender: 2,
  headers: 3,
  pairs: 4,
  fragments: 5,
  links: 6,
  structure: 7,
} as const;

export const SECTION_COUNT = Object.keys(SECTION).length;

/** Features are hashed into this many slots. */
export const FEATURE_SLOTS = 2 ** 18;

/**
 * The slots that a message fills. The first `SECTION_COUNT` entries say where each section ends, and the
 * sections follow in order. One flat array keeps an example small, and quick to read and save.
 */
export type Features = Int32Array;

export function sectionOf(features: Features, section: number): Int32Array {
  return features.subarray(section === 0 ? SECTION_COUNT : features[section - 1], features[section]);
}
