import { setTimeout as sleep } from 'node:timers/promises';
import type { AccountStatus } from '../../../shared/accounts.ts';
import { type ProblemReport, reportOf } from '../../../shared/problem.ts';
import { withStoreCause } from '../../store/store-problem.ts';
import { type Context, warmUp } from '../context.ts';
import { idleMemoryReleaser } from '../idle-memory.ts';
import { forgetOldMail } from './forgetting.ts';
import { plannedMoves } from './sorting.ts';
import { clock, DAY, MINUTE, SECOND } from '../time.ts';
import { AccountSync, type SyncMode } from './account-sync.ts';
import { type Pace, Watcher } from './watcher.ts';

const TICK = SECOND;
const TICKS_BETWEEN_RELEASES = 5;
const REST_AFTER = 10 * SECOND;
const SAVE_INTERVAL = 2 * MINUTE;
/** A tick this late means that the computer has slept. */
const SLEPT = 30 * SECOND;
/** How long an answer waits to hear how its moves went. */
const PATIENCE = 2 * SECOND;
const GLANCE_MS = 20;

/** Runs the syncs of all accounts: once, or for as long as the program runs. */
export class Supervisor {
  readonly #context: Context;
  readonly #pace: Pace;
  readonly #syncs = new Map<number, AccountSync>();
  readonly #watchers = new Map<number, Watcher>();
  #afterSync = () => {};
  #ticker: NodeJS.Timeout | undefined;
  #isAttended = false;
  #tidiedOn = 0;
  #judgingProblem: ProblemReport | null = null;

  constructor(context: Context, pace: Pace) {
    this.#context = context;
    this.#pace = pace;
  }

  /** Syncs accounts side by side, and gives the failures by account. */
  async syncOnce(accountIds: number[], mode: SyncMode): Promise<Map<number, ProblemReport>> {
    const failures = new Map<number, ProblemReport>();
    // The workers start while the first connection is being made.
    if (accountIds.some((id) => !this.#context.store.accounts.get(id).firstSyncDone)) {
      this.#context.parser.warmUp();
      this.#inBackground(this.#context.model.stage());
    }
    await Promise.all(
      accountIds.map((id) =>
        this.#syncOf(id)
          .run(mode)
          .catch((cause: unknown) => {
            const error = withStoreCause(cause);
            this.#context.log('sync failed', { account: id }, error);
            failures.set(id, reportOf(error));
          }),
      ),
    );
    await this.#context.judge.catchUp();
    if (mode === 'sort') await this.#tidy();
    return failures;
  }

  watch(afterSync: () => void): void {
    if (this.#ticker) return;
    const { store, model, changed } = this.#context;
    this.#afterSync = afterSync;
    let [tickedAt, savedAt, version] = [Date.now(), Date.now(), store.foreignVersion()];
    const releaseMemory = idleMemoryReleaser(store.version);
    let ticks = 0;
    const tick = async () => {
      const now = Date.now();
      if (now - tickedAt > SLEPT) this.wake();
      tickedAt = now;
      if (version !== (version = store.foreignVersion())) {
        changed();
        this.refresh();
      }
      if (!this.#isAttended) this.#inBackground(this.#rest());
      if (++ticks % TICKS_BETWEEN_RELEASES === 0) this.#inBackground(releaseMemory());
      if (now - savedAt < SAVE_INTERVAL) return;
      savedAt = now;
      await this.#tidy();
      await model.save();
    };
    this.#ticker = setInterval(() => this.#inBackground(tick()), TICK);
    this.refresh();
    this.attend(this.#isAttended);
  }

  /** Somebody at the window must not wait for a worker to start. */
  attend(isAttended: boolean): void {
    this.#isAttended = isAttended;
    if (isAttended && this.#watchers.size > 0) warmUp(this.#context);
  }

  /** Acts on whatever has been stored: new or removed accounts, pending moves, and lessons not yet learnt. */
  refresh(): void {
    if (!this.#ticker) return;
    const ids = this.#context.store.accounts.all().map(({ id }) => id);
    for (const id of this.#syncs.keys()) if (!ids.includes(id)) this.#inBackground(this.drop(id));
    for (const id of ids.filter((id) => !this.#watchers.has(id))) {
      const afterSync = () => {
        this.#context.changed();
        this.#judge();
        this.#afterSync();
      };
      this.#watchers.set(id, new Watcher(this.#context, id, this.#syncOf(id), this.#pace, afterSync));
    }
    for (const [id, watcher] of this.#watchers)
      if (this.#context.store.messages.pending(id).length > 0) watcher.poke();
    if (ids.length > 0) this.#judge();
  }

  /** Acts on what has been stored, and waits a moment for the moves of accounts that can be reached. */
  async carryOut(): Promise<void> {
    this.refresh();
    const isMoving = () =>
      [...this.#watchers].some(
        ([id, { problem }]) => !problem && this.#context.store.messages.pendingMoveCount(id) > 0,
      );
    for (const deadline = Date.now() + PATIENCE; this.#ticker && isMoving() && Date.now() < deadline;)
      await sleep(GLANCE_MS);
  }

  retry(accountId: number | null): void {
    for (const [id, watcher] of this.#watchers) if (accountId === null || id === accountId) watcher.retry();
  }

  /** After sleep a connection may look open and be dead. */
  wake(): void {
    for (const [id, watcher] of this.#watchers) {
      if (!watcher.stopped)
        this.#inBackground(
          this.#syncOf(id)
            .disconnect()
            .then(() => watcher.retry()),
        );
    }
  }

  stateOf(accountId: number): Pick<AccountStatus, 'activity' | 'progress' | 'problem' | 'retryAt'> {
    const [sync, watcher] = [this.#syncs.get(accountId), this.#watchers.get(accountId)];
    const activity = sync?.activity ?? 'idle';
    return {
      activity: watcher?.stopped && activity === 'idle' ? 'stopped' : activity,
      progress: sync?.progress ?? null,
      problem: watcher?.problem ?? this.#judgingProblem,
      retryAt: watcher?.retryAt ?? null,
    };
  }

  async drop(accountId: number): Promise<void> {
    const sync = this.#syncs.get(accountId);
    this.#watchers.get(accountId)?.end();
    this.#watchers.delete(accountId);
    this.#syncs.delete(accountId);
    await sync?.close();
  }

  async close(): Promise<void> {
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    await Promise.all([...this.#syncs.keys()].map((id) => this.drop(id)));
  }

  #syncOf(accountId: number): AccountSync {
    const sync = this.#syncs.get(accountId) ?? new AccountSync(this.#context, accountId);
    this.#syncs.set(accountId, sync);
    return sync;
  }

  /** Judges waiting mail again, and has any that is now spam moved. */
  #judge(): void {
    const { store, judge, changed } = this.#context;
    const judging = judge.catchUp().then(
      () => {
        this.#judgingProblem = null;
        if (!this.#ticker) return;
        const returning = new Set(store.verdicts.mayReturn().map(({ accountId }) => accountId));
        for (const account of store.accounts.all())
          if (returning.has(account.id) || plannedMoves(store, account).length > 0)
            this.#watchers.get(account.id)?.poke();
      },
      (error: unknown) => {
        this.#judgingProblem = reportOf(withStoreCause(error));
        changed();
        throw error;
      },
    );
    this.#inBackground(judging);
  }

  async #rest(): Promise<void> {
    const { parser, segmenter, model, bulk } = this.#context;
    const { rest: quietMs = REST_AFTER } = this.#pace;
    parser.rest(quietMs);
    segmenter.rest(quietMs);
    await Promise.all([model.rest(quietMs), bulk.rest(quietMs)]);
  }

  async #tidy(): Promise<void> {
    const today = Math.floor(clock.now() / DAY);
    if (this.#tidiedOn === today) return;
    this.#tidiedOn = today;
    await forgetOldMail(this.#context);
  }

  #inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      if (this.#ticker) this.#context.log('background work failed', {}, withStoreCause(error));
    });
  }
}
