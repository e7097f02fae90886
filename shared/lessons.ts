import type { Label } from './mail.ts';

/**
 * Why mail was learnt. `role` is no mail but a question: a folder has lost its use, and a large part of what
 * is known rests on it.
 */
export type LessonCause =
  'found' | 'kept' | 'moved' | 'keyword' | 'marked' | 'marked-elsewhere' | 'imported' | 'role';

/** One that is `waiting` would overturn much. Once the person has `confirmed` it, it is not asked about again. */
export type LessonState = 'learnt' | 'waiting' | 'confirmed' | 'forgotten';

/** Messages that were learnt for one cause, and are forgotten together. */
export interface Lesson {
  id: number;
  /** An account's address, or `IMPORTED_TASK`. */
  task: string;
  cause: LessonCause;
  /** Where the mail was found, or which folder has lost its use. */
  folder: string | null;
  at: number;
  state: LessonState;
  /** The examples that it gives or, while it is waiting or forgotten, would give. */
  spam: number;
  good: number;
}

export interface LessonMessage {
  label: Label;
  fromAddress: string;
  /** Null once its text is forgotten. */
  subject: string | null;
  receivedAt: number;
}
