import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TaskStatus } from '../../../shared/model.ts';
import { Problem } from '../../../shared/problem.ts';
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
  #closed = false;

  constructor(store: Store, home: string | null, start = startLearner) {
    this.#startLearner = start;
    this.#store = store;
    this.#home = home;
  }

  get started(): boolean {
    return this.#running !== null;
  }

  /** Asks the learner as it stands. One that has just started catches up first. */
  ask<Answer>(question: (learner: Learner) => Promise<Answer>): Promise<Answer> {
    return this.#withLearner(async (running) => {
      if (!running.caughtUp) await this.#learn(running, this.#latest());
      return question(running.learner);
    });
  }

  /** The figures of every account. */
  statuses(): Promise<TaskStatus[]> {
    return this.ask((learner) => learner.status(this.#store.accounts.all().map(({ address }) => address)));
  }

  /** Hands new examples over, so that they are tokenised while more mail arrives. */
  async stage(): Promise<void> {
    const upTo = this.#latest();
    return this.#withLearner((running) => this.#stage(running, upTo));
  }

  /** Learns every change stored so far, and marks the mail whose verdict that may alter. */
  async learn(): Promise<void> {
    const upTo = this.#latest();
    return this.#withLearner((running) => this.#learn(running, upTo));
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

  #latest(): number {
    return this.#store.examples.state().revision;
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
        if (!(error instanceof Problem && error.code === 'worker-crashed')) throw error;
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
    if (running.settings !== `${caution} ${sharing}`) {
      await running.learner.configure({ caution, sharing });
      running.settings = `${caution} ${sharing}`;
    }
    return running;
  }

  async #start(generation: string): Promise<Running> {
    const learner = this.#startLearner({ folder: this.#folderFor(generation) });
    const running: Running = {
      learner,
      generation,
      revision: 0,
      caughtUp: false,
      settings: '',
      unsettled: new Set(),
      categoryVersions: new Map(),
    };
    this.#running = running;
    running.revision = await learner.load();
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
    const { examples, observations, verdicts, accounts, settings } = this.#store;
    this.#store.transaction(() => {
      for (const { task, key } of dropped)
        if (examples.drop(task, key, running.revision)) observations.forgetText(task, key);
      if (running.revision - examples.state().judgedAtRevision >= BULK_CHANGES) {
        const affected = settings.get().sharing
          ? accounts.all().map(({ address }) => address)
          : running.unsettled;
        for (const task of affected) verdicts.markTaskStale(task);
        examples.setState({ judgedAtRevision: running.revision });
      }
      verdicts.markWaitingStale();
    });
    running.unsettled.clear();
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
