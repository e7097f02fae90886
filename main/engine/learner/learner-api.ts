import type { Authentication, Label, LabelSource } from '../../../shared/mail.ts';
import type { Caution, Explanation, Judgement, TaskStatus } from '../../../shared/model.ts';
import type { CategoryModel } from '../../classifier/categories.ts';
import type { Clues } from '../../mail/tokens/reasons.ts';

/** The most examples kept, over all accounts. */
export const CAPACITY = 20_000;

export interface ExampleId {
  /** An account's address, or `IMPORTED_TASK`. */
  task: string;
  /** The message's fingerprint. */
  key: string;
}

export interface Mail extends ExampleId {
  /** A `Digest` as JSON. */
  digest: string;
  authentication: Authentication;
}

export interface LabelledMail extends Mail {
  label: Label;
  source: LabelSource;
  /** When the message arrived; used only to tell which examples are recent. */
  receivedAt: number;
}

/** An example replaces any earlier one with the same id; a null label unlearns it. */
export type ExampleChange = LabelledMail | (ExampleId & { label: null });

export interface CategoryExample extends Mail {
  /** The folder's path, or null for good mail that belongs to no category. */
  category: string | null;
}

/** A judgement, and its explanation but for the Chinese words, which the learner has no dictionary for. */
export type Weighed = Judgement & Omit<Explanation, 'reasons'> & { clues: Clues };

export interface LearnerSettings {
  caution: Caution;
  sharing: boolean;
}

/**
 * The model, in its worker thread. Calls are answered in the order made. If the worker dies, waiting
 * calls reject with a `worker-crashed` problem and the engine starts another learner.
 */
export interface Learner {
  /** Loads the saved model and gives the revision it was saved at: 0 if it is missing, damaged or outdated. */
  load(): Promise<number>;
  configure(settings: LearnerSettings): Promise<void>;
  /** Tokenises and queues changes, up to `revision` of the stored examples. `settle` learns them. */
  stage(changes: ExampleChange[], revision: number): Promise<void>;
  /** Learns what is staged. Gives the examples that were dropped to keep the training set bounded. */
  settle(): Promise<ExampleId[]>;
  /** Out of sample for mail that is an example. A task not yet seen is judged as a new account would be. */
  judge(mail: Mail[]): Promise<Judgement[]>;
  judgeUnderEachCaution(mail: Mail[]): Promise<Record<Caution, Judgement>[]>;
  explain(mail: Mail[]): Promise<Weighed[]>;
  /** The keys of the task's latest spam examples that share much of a message's wording. */
  spamLike(mail: Mail): Promise<string[]>;
  status(tasks: string[]): Promise<TaskStatus[]>;
  /** Replaces a task's category model, which is not saved. */
  learnCategories(task: string, examples: CategoryExample[]): Promise<void>;
  suggestCategories(mail: Mail[]): Promise<(string | null)[]>;
  /** Writes the model atomically, if it has changed. Another process may be doing the same. */
  save(): Promise<void>;
  /** The whole model, such that `restore` on another computer gives the same scores. */
  snapshot(): Promise<Uint8Array>;
  /** Adopts a snapshot as of `revision`. False, with nothing changed, if it is damaged or outdated. */
  restore(snapshot: Uint8Array, revision: number): Promise<boolean>;
  /** The category models by task, for a later learner. */
  categories(): Promise<Map<string, CategoryModel>>;
  adoptCategories(categories: Map<string, CategoryModel>): Promise<void>;
  close(): Promise<void>;
}
