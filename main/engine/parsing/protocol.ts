import type { ParsedMail, Rendering } from '../../../shared/mail.ts';

/** What a parsing worker can do with one input. */
export interface Tasks {
  parse(source: Uint8Array): Promise<ParsedMail>;
  parseFile(path: string): Promise<ParsedMail | { error: string }>;
  render(source: Uint8Array): Promise<Rendering | null>;
}

export type TaskName = keyof Tasks;
export type Input<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type Output<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** One message to a worker, which answers each batch in turn with an array of outputs. */
export interface Batch {
  task: TaskName;
  inputs: unknown[];
}

/**
 * A worker shows in shared memory how many inputs it has begun and how many it has finished. That can be
 * read even when the worker hangs or is dead, and tells which input is to blame.
 */
export const BEGUN = 0;
export const FINISHED = 1;
