import type { Judgement } from '../../../shared/model.ts';
import type { Store } from '../../store/store.ts';
import type { Unjudged } from '../../store/verdicts.ts';
import { batchesOf, oneAtATime, overlapping } from '../batches.ts';
import { mayBeFiled } from '../policy/filing.ts';
import { decide } from '../policy/verdicts.ts';
import type { Mail } from './learner-api.ts';
import type { BulkWriter } from '../workers/writing/bulk-writer.ts';
import type { ModelKeeper } from './model-keeper.ts';
import { basisOf, circumstancesOf, storedJudgement } from './verdicts.ts';
import { Lookout } from './warnings.ts';

/** Small enough that neither a correction nor the window waits long behind one. */
const BATCH = 125;

type Scored = Judgement & { category: string | null };

/** A corrected message is shown with the score it has now, not the one it would have without its own label. */
export function mailOf({ task, fingerprint, digest, authentication, corrected }: Unjudged): Mail {
  return { task, key: corrected ? '' : fingerprint, digest, authentication };
}

/** Gives stored messages their scores and verdicts. */
export class Judge {
  readonly #store: Store;
  readonly #bulk: BulkWriter;
  readonly #model: ModelKeeper;
  readonly #changed: () => void;
  readonly #lookout: Lookout;
  readonly #inTurn = oneAtATime();

  constructor(parts: { store: Store; bulk: BulkWriter; model: ModelKeeper; changed: () => void }) {
    this.#store = parts.store;
    this.#bulk = parts.bulk;
    this.#model = parts.model;
    this.#changed = parts.changed;
    this.#lookout = new Lookout(parts.store);
  }

  /** Learns what has changed, and judges all the mail that needs it, newest first. */
  async catchUp(): Promise<void> {
    let { relabelled } = this.#lookout;
    // Warnings that come to light change labels, which must not stay learnt.
    const relearn = async () => {
      if (relabelled === (relabelled = this.#lookout.relabelled)) return false;
      await this.#model.learn();
      return true;
    };
    const judgeAll = () => this.#inTurn(() => this.#judge(this.#store.verdicts.staleIds()));
    await this.#lookOutDuring(this.#model.learn());
    await relearn();
    await judgeAll();
    if (await relearn()) await judgeAll();
  }

  /** The same for an account's recent arrivals, without waiting for older mail. */
  async judgeArrivals(accountId: number, since: number): Promise<void> {
    await this.#model.learn();
    await this.#judge(this.#store.verdicts.newStaleIds(accountId, since));
  }

  /** The same for some messages, whether or not they seem to need it. */
  async judgeAfresh(ids: number[]): Promise<void> {
    await this.#model.learn();
    await this.#judge(ids, this.#store.verdicts.toJudge);
  }

  /** Warnings need no model, so this thread looks for them in new mail while the other trains. */
  async #lookOutDuring(learning: Promise<void>): Promise<void> {
    let isLearning = true;
    const over = () => (isLearning = false);
    learning.then(over, over);
    for (const batch of batchesOf(this.#store.verdicts.neverJudgedIds(), BATCH)) {
      await this.#bulk.write(() => isLearning && this.#lookout.revise(batch));
      if (!isLearning) break;
    }
    await learning;
  }

  async #judge(ids: number[], select = this.#store.verdicts.stillStale): Promise<void> {
    // The worker scores one batch while this thread stores the one before.
    for await (const judged of overlapping(batchesOf(ids, BATCH), 2, (batch) => this.#score(select(batch)))) {
      if (judged.size === 0) continue;
      await this.#bulk.write(() => this.#record(judged));
      this.#changed();
    }
  }

  async #score(messages: Unjudged[]): Promise<Map<number, Scored>> {
    if (messages.length === 0) return new Map();
    const categories = await this.#suggestCategories(messages.filter(({ inInbox }) => inInbox));
    const judgements = await this.#model.ask((learner) => learner.judge(messages.map(mailOf)));
    return new Map(
      messages.map(({ id }, at) => [id, { ...judgements[at], category: categories.get(id) ?? null }]),
    );
  }

  #record(judged: Map<number, Scored>): void {
    this.#lookout.revise([...judged.keys()]);
    // Read afresh, because a correction may have been made while the worker was scoring.
    for (const message of circumstancesOf(this.#store, [...judged.keys()])) {
      const { category, ...scored } = judged.get(message.id)!;
      const judgement = message.keepsJudgement ? storedJudgement(message) : scored;
      const decision = decide(message, judgement);
      this.#store.verdicts.record(message.id, {
        ...decision,
        closeCall: decision.basis === 'model' && judgement.closeCall === true,
        modelVerdict: judgement.verdict,
        modelBasis: basisOf(judgement),
        category: mayBeFiled(decision) ? category : null,
      });
    }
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
