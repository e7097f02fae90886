import type { ParsedMail, Rendering } from '../../../shared/mail.ts';

/** Parses mail in worker threads, which start on first use. */
export interface Parser {
  /**
   * One result for each source, in order. Only the first `PREFIX_BYTES` are read. A message that is past
   * the limits, or hangs or crashes its worker, comes back unreadable; the call never rejects for it.
   */
  parse(sources: Uint8Array[]): Promise<ParsedMail[]>;
  /** The same, without snippet or likeness, for files that the workers read. A file that cannot be opened gives its reason. */
  parseFiles(paths: string[]): Promise<(ParsedMail | { error: string })[]>;
  /** Null for an unreadable message. */
  render(source: Uint8Array): Promise<Rendering | null>;
  close(): Promise<void>;
}
