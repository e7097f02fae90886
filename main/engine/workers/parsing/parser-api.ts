import type { Extras, ParsedMail, Rendering } from '../../../../shared/mail.ts';

/** Parses mail in worker threads, which start on first use. */
export interface Parser {
  /**
   * One result for each source, in order. Only the first `PREFIX_BYTES` are read. A message that is past
   * the limits, or hangs or crashes its worker, comes back unreadable; the call never rejects for it.
   */
  parse(sources: Uint8Array[], extras?: Extras): Promise<ParsedMail[]>;
  /** The same for files. One that cannot be opened gives its reason. */
  parseFiles(paths: string[], extras?: Extras): Promise<(ParsedMail | { error: string })[]>;
  /** Starts a worker, so that the first message need not wait for one. */
  warmUp(): void;
  /** Null for an unreadable message. */
  render(source: Uint8Array): Promise<Rendering | null>;
  close(): Promise<void>;
}
