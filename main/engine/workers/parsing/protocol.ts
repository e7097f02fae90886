import type { Extras, ParsedMail, Rendering } from '../../../../shared/mail.ts';

/** What a parsing worker can do with one message. */
export interface Tasks {
  parse(source: Uint8Array, extras: Extras): Promise<ParsedMail>;
  text(source: Uint8Array, extras: Extras): Promise<ParsedMail | null>;
  attachments(source: Uint8Array, extras: Extras): Promise<ParsedMail | null>;
  heading(source: Uint8Array): Promise<ParsedMail>;
  render(source: Uint8Array): Promise<Rendering | null>;
}

export type TaskName = keyof Tasks;
export type Output<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** One message to a worker, which answers each batch in turn with an array of outputs. */
export interface Batch<Name extends TaskName = TaskName> {
  task: Name;
  sources: Uint8Array[];
  extras: Extras;
}

/**
 * A worker shows in shared memory how many batches it has begun and how many it has finished. That can be
 * read even when the worker hangs or is dead, and tells which batch is to blame.
 */
export const BEGUN = 0;
export const FINISHED = 1;
