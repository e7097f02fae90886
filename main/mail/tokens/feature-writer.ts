import { FEATURE_SLOTS, SECTION_COUNT, type Features } from '../../../shared/features.ts';
import { scramble } from './hashing.ts';

/** More than the tokeniser's limits let any message have. */
export const MAX_FEATURES = 65_536;
const SLOT_MASK = FEATURE_SLOTS - 1;

/** Collects one message's features, section by section, each slot once. */
export class FeatureWriter {
  /** Room for the hashes that `addHashes` takes. */
  readonly hashes = new Int32Array(MAX_FEATURES);
  /** For each entry, which of the hashes of its call it came from. */
  readonly sources = new Int32Array(MAX_FEATURES);
  private readonly entries = new Int32Array(MAX_FEATURES);
  private readonly filled = new Int32Array(FEATURE_SLOTS / 32);
  private length = SECTION_COUNT;
  private section = 0;

  /** How many entries the features have so far. */
  get size(): number {
    return this.length;
  }

  add(hash: number): void {
    this.hashes[0] = hash;
    this.addHashes(1);
  }

  addHashes(count: number, hashes: Int32Array = this.hashes): void {
    const { entries, sources, filled, section } = this;
    let { length } = this;
    for (let at = 0; at < count; at++) {
      const slot = scramble(Math.imul(hashes[at] + section, 0x9e3779b1)) & SLOT_MASK;
      const word = filled[slot >> 5];
      filled[slot >> 5] = word | (1 << slot);
      // A repeat is written too, and then overwritten: a branch here would be mispredicted too often.
      entries[length] = slot;
      sources[length] = at;
      length += (~word >>> slot) & 1;
    }
    this.length = length;
  }

  endSection(): void {
    this.entries[this.section++] = this.length;
  }

  /** Gives the features, at the start of `room`, and starts afresh. */
  finish(room: Int32Array = new Int32Array(this.length)): Features {
    room.set(this.entries.subarray(0, this.length));
    const features = room.subarray(0, this.length);
    this.filled.fill(0);
    this.length = SECTION_COUNT;
    this.section = 0;
    return features;
  }
}
