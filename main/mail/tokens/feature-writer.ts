import { FEATURE_SLOTS, SECTION_COUNT, type Features } from '../../../shared/features.ts';
import { scramble } from './hashing.ts';

/** More than the tokeniser's limits let any message have. */
export const MAX_FEATURES = 65_536;
const SLOT_MASK = FEATURE_SLOTS - 1;

/** Collects one message's features, section by section, each slot once. */
export class FeatureWriter {
  private readonly entries = new Int32Array(MAX_FEATURES);
  private readonly filled = new Int32Array(FEATURE_SLOTS / 32);
  private length = SECTION_COUNT;
  private section = 0;

  /** How many entries the features have so far. */
  get size(): number {
    return this.length;
  }

  add(hash: number): void {
    const slot = scramble(Math.imul(hash + this.section, 0x9e3779b1)) & SLOT_MASK;
    const word = this.filled[slot >> 5];
    this.filled[slot >> 5] = word | (1 << slot);
    // A repeat is written too, and then overwritten: a branch here would be mispredicted too often.
    this.entries[this.length] = slot;
    this.length += (~word >>> slot) & 1;
  }

  endSection(): void {
    this.entries[this.section++] = this.length;
  }

  /** Gives the features and starts afresh. */
  finish(): Features {
    const features = this.entries.slice(0, this.length);
    this.filled.fill(0);
    this.length = SECTION_COUNT;
    this.section = 0;
    return features;
  }
}
