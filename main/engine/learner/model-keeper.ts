import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TaskStatus } from '../../../shared/model.ts';
import { Problem } from '../../../shared/problem.ts';
import type { CategoryModel } from '../../classifier/categories.ts';
import type { ExampleRevision } from '../../store/examples.ts';
import type { Store } from '../../store/store.ts';
import { oneAtATime } from '../batches.ts';
import { privateFolder } from '../data-folder.ts';
import type { ExampleChange, Learner } from './learner-api.ts';
import { startLearner } from './learner-thread.ts';

const STAGE_BATCH = 250;
/** After this many changes all the mail that they bear on is judged again; until then, only mail that waits. */
const BULK_CHANGES = 200;
const UNCATEGORISED_EXAMPLES = 400;

interface Running {
  learner: Learner;
  generation: string;
  /** The last revision handed to the learner. */
  revision: number;
  caughtUp: boolean;
  settings: string;
  /** The tasks with changes that are staged and not yet learnt. */
  unsettled: Set<string>;
  categoryVersions: Map<string, string>;
}

/** What stands in for a learner that has been ended for want of work. */
interface Resting extends Pick<Running, 'generation' | 'categoryVersions'> {
  /** All that the figures depend on. */
  basis: string;
  statuses: TaskStatus[];
  categories: Map<string, CategoryModel>;
}

const hasCrashed = (error: unknown) => error instanceof Problem && error.code === 'worker-crashed';

function changeOf({
  task,
  fingerprint: key,
  label,
  digest,
  source,
  authentication,
  receivedAt,
}: ExampleRevision): ExampleChange {
  return label && digest
    ? { task, key, label, digest, source, authentication, receivedAt }
    : { task, key, label: null };
}

/** Keeps a learner in step with the stored examples, which any process may change. */
export class ModelKeeper {
  readonly #store: Store;
  readonly #home: string | null;
  readonly #startLearner: typeof startLearner;
  readonly #inTurn = oneAtATime();
  #running: Running | null = null;
  #resting: Resting | null = null;
  #usedAt = 0;
  #closed = false;

  constructor(store: Store, home: string | null, start = startLearner) {
    this.#startLearner = start;
    this.#store = store;
    this.#home = home;
  }

  get started(): boolean {
    return this.#running !== null || this.#resting !== null;
  }

  /** Asks the learner as it stands. One that has just started catches up first. */
  ask<Answer>(question: (learner: Learner) => Promise<Answer>): Promise<Answer> {
    return this.#ask((learner) => question(learner).finally(() => this.#noteUse()));
  }

  /** The figures of every account. */
  async statuses(): Promise<TaskStatus[]> {
    return this.#standIn()?.statuses ?? this.#ask((learner) => learner.status(this.#tasks()));
  }

  /** Hands new examples over, so that they are tokenised while more mail arrives. */
  async stage(): Promise<void> {
    const upTo = this.#latest();
    return this.#withLearner((running) => this.#stage(running, upTo));
  }

  /** Learns every change stored so far, and marks the mail whose verdict that may alter. */
  async learn(): Promise<void> {
    if (this.#standIn()) return;
    const upTo = this.#latest();
    return this.#withLearner((running) => this.#learn(running, upTo));
  }

  /** Starts a resting learner again, ahead of a question. A failure recurs, and is reported, with that. */
  warmUp(): void {
    this.#noteUse();
    if (this.#resting) this.#ask(() => Promise.resolve()).catch(() => {});
  }

  /** Saves and ends a learner that has had no work for this long. The next question starts another. */
  async rest(quietMs: number): Promise<void> {
    const isDue = () => this.#running !== null && performance.now() - this.#usedAt >= quietMs;
    if (!this.#home || !isDue()) return;
    await this.#inTurn(async () => {
      if (!this.#running || !isDue() || !this.#isInStep(this.#running)) return;
      const { learner, generation, categoryVersions } = this.#running;
      const [basis, tasks] = [this.#basis(), this.#tasks()];
      // A full disk is then not tried again at once.
      this.#noteUse();
      try {
        await learner.save();
        const [statuses, categories] = await Promise.all([learner.status(tasks), learner.categories()]);
        this.#resting = { generation, categoryVersions, basis, statuses, categories };
      } catch (error) {
        if (!hasCrashed(error)) throw error;
      }
      await this.#stop();
    });
  }

  /** Asks a learner whose categories are up to date. `tasks` are those that have any. */
  askWithCategories<Answer>(
    question: (learner: Learner, tasks: Set<string>) => Promise<Answer>,
  ): Promise<Answer> {
    return this.#withLearner(async ({ learner, categoryVersions }) => {
      const versions = this.#store.examples.categoryVersions();
      for (const { task, version } of versions) {
        if (categoryVersions.get(task) === version) continue;
        const examples = this.#store.examples.forCategories(task, UNCATEGORISED_EXAMPLES);
        await learner.learnCategories(
          task,
          examples.map((example) => ({ ...example, task })),
        );
        categoryVersions.set(task, version);
      }
      return question(learner, new Set(versions.map(({ task }) => task)));
    });
  }

  /** Takes a snapshot as the model of all the examples now stored, where it can be read. */
  restore(snapshot: Uint8Array): Promise<void> {
    return this.#withLearner(async (running) => {
      const revision = this.#latest();
      if (await running.learner.restore(snapshot, revision)) running.revision = revision;
      running.settings = '';
    });
  }

  /** Saving only spares the next start some work: the examples are what is durable. */
  save(): Promise<void> {
    return this.#inTurn(async () => {
      const running = this.#running;
      if (running?.unsettled.size === 0 && running.generation === this.#store.examples.state().generation) {
        await running.learner.save();
      }
    });
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#inTurn(() => this.#stop());
  }

  #ask<Answer>(question: (learner: Learner) => Promise<Answer>): Promise<Answer> {
    return this.#withLearner(async (running) => {
      if (!running.caughtUp) await this.#learn(running, this.#latest());
      return question(running.learner);
    });
  }

  /** Routine checks do not count, or several accounts between them would never let the learner rest. */
  #noteUse(): void {
    this.#usedAt = performance.now();
  }

  #latest(): number {
    return this.#store.examples.state().revision;
  }

  #tasks(): string[] {
    return this.#store.accounts.all().map(({ address }) => address);
  }

  #settings(): string {
    const { caution, sharing } = this.#store.settings.get();
    return `${caution} ${sharing}`;
  }

  #basis(): string {
    const { generation, revision } = this.#store.examples.state();
    return JSON.stringify([generation, revision, this.#settings(), this.#tasks()]);
  }

  #isInStep({ generation, revision, unsettled, settings }: Running): boolean {
    return (
      generation === this.#store.examples.state().generation &&
      this.#store.examples.after(revision, 1).length === 0 &&
      unsettled.size === 0 &&
      settings === this.#settings()
    );
  }

  /** Null unless the learner rests, and nothing that it knew has changed since. */
  #standIn(): Resting | null {
    return this.#resting?.basis === this.#basis() ? this.#resting : null;
  }

  async #stop(): Promise<void> {
    const learner = this.#running?.learner;
    this.#running = null;
    await learner?.close();
  }

  /** A crashed worker is replaced once, from the saved model and the stored examples. */
  #withLearner<Result>(work: (running: Running) => Promise<Result>): Promise<Result> {
    const attempt = async () => {
      try {
        return await work(await this.#current());
      } catch (error) {
        await this.#stop();
        throw error;
      }
    };
    return this.#inTurn(() =>
      attempt().catch((error: unknown) => {
        if (!hasCrashed(error)) throw error;
        return attempt();
      }),
    );
  }

  async #current(): Promise<Running> {
    if (this.#closed) throw new Error('Mailsift is closing.');
    const stored = this.#store.examples.state();
    if (this.#running?.generation !== stored.generation) await this.#stop();
    const running = this.#running ?? (await this.#start(stored.generation));
    if (running.revision > this.#latest()) {
      // The database was put back from a backup, so the saved model knows examples that it does not.
      this.#store.examples.newGeneration();
      return this.#current();
    }
    const { caution, sharing } = this.#store.settings.get();
    if (running.settings !== this.#settings()) {
      running.settings = this.#settings();
      await running.learner.configure({ caution, sharing });
    }
    return running;
  }

  async #start(generation: string): Promise<Running> {
    const learner = this.#startLearner({ folder: this.#folderFor(generation) });
    const rested = this.#resting?.generation === generation ? this.#resting : null;
    const running: Running = {
      learner,
      generation,
      revision: 0,
      caughtUp: false,
      settings: '',
      unsettled: new Set(),
      categoryVersions: rested?.categoryVersions ?? new Map<string, string>(),
    };
    [this.#running, this.#resting] = [running, null];
    this.#noteUse();
    running.revision = await learner.load();
    if (rested) await learner.adoptCategories(rested.categories);
    return running;
  }

  #folderFor(generation: string): string | null {
    if (!this.#home) return null;
    const models = privateFolder(join(this.#home, 'model'));
    for (const name of readdirSync(models)) {
      if (name !== generation) rmSync(join(models, name), { recursive: true, force: true });
    }
    return privateFolder(join(models, generation));
  }

  async #learn(running: Running, upTo: number): Promise<void> {
    await this.#stage(running, upTo);
    running.caughtUp = true;
    if (running.unsettled.size === 0) return;
    const dropped = await running.learner.settle();
    const { examples, observations, verdicts, settings } = this.#store;
    this.#store.transaction(() => {
      for (const { task, key } of dropped)
        if (examples.drop(task, key, running.revision)) observations.forgetText(task, key);
      if (running.revision - examples.state().judgedAtRevision >= BULK_CHANGES) {
        const affected = settings.get().sharing ? this.#tasks() : running.unsettled;
        for (const task of affected) verdicts.markTaskStale(task);
        examples.setState({ judgedAtRevision: running.revision });
      }
      verdicts.markWaitingStale();
    });
    running.unsettled.clear();
    this.#noteUse();
  }

  async #stage(running: Running, upTo: number): Promise<void> {
    for (;;) {
      const changes = this.#store.examples.after(running.revision, STAGE_BATCH, upTo);
      const last = changes.at(-1);
      if (!last) return;
      await running.learner.stage(changes.map(changeOf), last.revision);
      running.revision = last.revision;
      for (const { task } of changes) running.unsettled.add(task);
    }
  }
}
