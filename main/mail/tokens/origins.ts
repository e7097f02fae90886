import type { Reason } from '../../../shared/model.ts';
import { MAX_FEATURES } from './feature-writer.ts';

/** A header, link or the like, and the entries of the features that came from it. */
export interface Fact {
  kind: Reason['kind'] | 'header' | 'structure';
  /** The header's name, or what else sets the value apart. */
  role: string;
  value: string;
  firstEntry: number;
  endEntry: number;
}

/** Where each entry of a message's features came from. */
export class Origins {
  /** An entry's stretch of the subject and text, as `readableText` joins them. Empty for one from a fact. */
  readonly starts = new Int32Array(MAX_FEATURES);
  readonly ends = new Int32Array(MAX_FEATURES);
  facts: Fact[] = [];
  private size = 0;

  /** Starts on a new message, whose features have `size` entries before the first. */
  reset(size: number): void {
    this.facts = [];
    this.size = size;
  }

  /** Ascribes the next entry to a stretch of text. */
  noteText(start: number, end: number): void {
    this.starts[this.size] = start;
    this.ends[this.size++] = end;
  }

  /** Ascribes all entries added since the last note to a fact. */
  noteFact(size: number, kind: Fact['kind'], role: string, value: string): void {
    this.facts.push({ kind, role, value, firstEntry: this.size, endEntry: size });
    for (; this.size < size; this.size++) this.starts[this.size] = this.ends[this.size] = 0;
  }
}
