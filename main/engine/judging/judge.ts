import type { Store } from '../../store/store.ts';
import type { Unjudged } from '../../store/verdicts.ts';
import { batchesOf, oneAtATime } from '../batches.ts';
import type { Mail } from '../learning/learner-api.ts';
import type { Model } from './model.ts';
import { rulingOn } from './rules.ts';

/** Small enough that neither a correction nor the window waits long behind one. */
const BATCH = 125;

/** A corrected message is shown with the score it has now, not the one it would have without its own label. */
export function mailOf({ task, fingerprint, digest, authentication, corrected }: Unjudged): Mail {
  return { task, key: corrected ? '' : fingerprint, digest, authentication };
}

/** Gives stored messages their scores and verdicts. */
export class Judge {
  readonly #store: Store;
  readonly #model: Model;
  readonly #changed: () => void;
  readonly #inTurn = oneAtATime();

  constructor(store: Store, model: Model, changed: () => void) {
    this.#store = store;
    this.#model = model;
    this.#changed = changed;
  }

  /** Learns what has changed, and judges all the mail that needs it, newest first. */
  async catchUp(): Promise<void> {
    await this.#model.learn();
    await this.#inTurn(() => this.#judge(this.#store.verdicts.staleIds()));
  }

  /** The same for an account's recent arrivals, without waiting for older mail. */
  async judgeArrivals(accountId: number, since: number): Promise<void> {
    await this.#model.learn();
    await this.#judge(this.#store.verdicts.newStaleIds(accountId, since));
  }

  async #judge(ids: number[]): Promise<void> {
    // The worker scores one batch while this thread stores the one before.
    let storing: Promise<void> | undefined;
    for (const batch of batchesOf(ids, BATCH)) {
      const next = this.#judgeBatch(batch);
      next.catch(() => {});
      await storing;
      storing = next;
    }
    await storing;
  }

  async #judgeBatch(ids: number[]): Promise<void> {
    const { verdicts } = this.#store;
    const messages = verdicts.stillStale(ids);
    if (messages.length === 0) return;
    const categories = await this.#suggestCategories(messages.filter(({ inInbox }) => inInbox));
    const judgements = await this.#model.ask((learner) => learner.judge(messages.map(mailOf)));
    this.#store.transaction(() => {
      for (const [index, { id }] of messages.entries()) {
        // Read afresh, because a correction may have been made while the worker was scoring.
        const evidence = verdicts.evidence(id);
        if (!evidence) continue;
        const { score, verdict: modelVerdict, override } = judgements[index];
        const modelBasis = override ?? 'model';
        const { verdict, basis } = rulingOn(this.#store, evidence) ?? {
          verdict: modelVerdict,
          basis: modelBasis,
        };
        const category = verdict === 'good' ? (categories.get(id) ?? null) : null;
        verdicts.record(id, {
          score: evidence.unreadable ? 0 : score,
          modelVerdict,
          modelBasis,
          verdict,
          basis,
          category,
        });
      }
    });
    this.#changed();
  }

  async #suggestCategories(messages: Unjudged[]): Promise<Map<number, string | null>> {
    if (this.#store.examples.categoryVersions().length === 0) return new Map();
    return this.#model.askWithCategories(async (learner, tasks) => {
      const asked = messages.filter(({ task }) => tasks.has(task));
      const suggested = await learner.suggestCategories(asked.map(mailOf));
      return new Map(asked.map(({ id }, index) => [id, suggested[index]]));
    });
  }
}
