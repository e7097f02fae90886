import type { Depth } from '../../../../shared/further-reading.ts';
import type { Extras, ParsedMail, Rendering } from '../../../../shared/mail.ts';

/** Parses mail in worker threads, which start on first use. */
export interface Parser {
  /**
   * One result for each source, in order. Only the first `PREFIX_BYTES` are read, unless they fall short and a
   * depth is given. A message that is past the limits, or hangs or crashes its worker, comes back unreadable;
   * the call never rejects for it.
   */
  parse(sources: Uint8Array[], extras?: Extras, deepest?: Depth): Promise<ParsedMail[]>;
  /** Reads more of a message than `first` did, and gives `first` again if that fails. */
  readFurther(first: ParsedMail, source: Uint8Array, depth: Depth): Promise<ParsedMail>;
  /** As `parse`, to the full depth, for files. One that cannot be opened gives its reason. */
  parseFiles(paths: string[], extras?: Extras): Promise<(ParsedMail | { error: string })[]>;
  /** Starts a worker, so that the first message need not wait for one. */
  warmUp(): void;
  /** Ends the workers if they have had no work for this long. */
  rest(quietMs: number): void;
  /** Null for an unreadable message. */
  render(source: Uint8Array): Promise<Rendering | null>;
  close(): Promise<void>;
}
