import { Problem, type ProblemCode, type ProblemReport, reportOf } from '../../../shared/problem.ts';
import { withStoreCause } from '../../store/store-problem.ts';
import type { Context } from '../context.ts';
import { MINUTE, SECOND } from '../time.ts';
import type { AccountSync } from './account-sync.ts';

export interface Pace {
  /** Between passes while the server reports changes to the Inbox, and while it does not. */
  idlePoll: number;
  poll: number;
  firstRetry: number;
  /** How long workers wait for more work before they end, while nobody is at the window. */
  rest?: number;
}

/** Only the Inbox reports changes, and a code in Junk is to be noticed within a minute. */
export const PACE: Pace = { idlePoll: 45 * SECOND, poll: 20 * SECOND, firstRetry: SECOND };

const LONGEST_RETRY = 5 * MINUTE;
/** A throttling server is left alone this many times longer. */
const THROTTLED_FACTOR = 15;
/**
 * Every account's login has worked once, and Outlook and Proton Bridge refuse a right one now and then. It is
 * tried again after these multiples of the first wait: too few and too slow to lock the account.
 */
const LOGIN_RETRY_FACTORS = [30, 120, 300];
/** A connection that ends sooner than this is failing, and is not replaced at once. */
const SHORT_LIFE = 5 * SECOND;
/** Trying these again by itself could lock the account, or trust the wrong server. */
const NEEDS_THE_PERSON: ProblemCode[] = [
  'password-needed',
  'sign-in-needed',
  'oauth-client-needed',
  'changed-certificate',
];

const isRefusedLogin = ({ code, key }: ProblemReport) =>
  code === 'wrong-password' || key === 'sign-in-needed/token-refused';

/** Keeps one account in step for as long as the program runs. */
export class Watcher {
  problem: ProblemReport | null = null;
  retryAt: number | null = null;
  readonly #context: Context;
  readonly #accountId: number;
  readonly #sync: AccountSync;
  readonly #pace: Pace;
  readonly #afterSync: () => void;
  #poked = false;
  #ended = false;
  #failures = 0;
  #refusedLogins = 0;
  #wake = () => {};

  constructor(context: Context, accountId: number, sync: AccountSync, pace: Pace, afterSync: () => void) {
    this.#context = context;
    this.#accountId = accountId;
    this.#sync = sync;
    this.#pace = pace;
    this.#afterSync = afterSync;
    void this.#loop();
  }

  /** Sorting waits for the person. */
  get stopped(): boolean {
    return this.problem !== null && this.retryAt === null;
  }

  /** Asks for a pass soon. It does not cut a back-off short. */
  poke(): void {
    this.#poked = true;
    if (!this.problem) this.#wake();
  }

  /** Starts the back-off afresh, since after sleep the network is often a moment late. */
  retry(): void {
    this.#failures = 0;
    this.#poked = true;
    this.#sync.resurvey();
    this.#wake();
  }

  end(): void {
    this.#ended = true;
    this.#wake();
  }

  #rest(ms: number | null): Promise<void> {
    if (this.#ended) return Promise.resolve();
    return new Promise((resolve) => {
      const timer = ms === null ? undefined : setTimeout(resolve, ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async #syncAndRest(): Promise<void> {
    const interrupted = () => this.#poked && this.#context.store.messages.pending(this.#accountId).length > 0;
    await this.#sync.run('sort', interrupted);
    [this.problem, this.retryAt, this.#refusedLogins] = [null, null, 0];
    this.#afterSync();
    const reports = await this.#sync.watchInbox(() => this.poke());
    if (!this.#poked) await this.#rest(reports ? this.#pace.idlePoll : this.#pace.poll);
  }

  async #loop(): Promise<void> {
    let connectedAt = 0;
    while (!this.#ended) {
      this.#poked = false;
      if (!this.#sync.connected) connectedAt = Date.now();
      try {
        await this.#syncAndRest();
        if (!this.#sync.connected && Date.now() - connectedAt < SHORT_LIFE)
          throw new Problem('offline/closed');
        this.#failures = 0;
      } catch (error) {
        await this.#backOff(withStoreCause(error), this.#failures++);
      }
    }
  }

  /** Null where only the person can mend it. */
  #delayAfter(problem: ProblemReport, earlierFailures: number): number | null {
    const { firstRetry } = this.#pace;
    if (isRefusedLogin(problem)) {
      const factor = LOGIN_RETRY_FACTORS.at(this.#refusedLogins++);
      return factor === undefined ? null : firstRetry * factor;
    }
    if (NEEDS_THE_PERSON.includes(problem.code)) return null;
    const factor = problem.code === 'throttled' ? THROTTLED_FACTOR : 1;
    return Math.min(firstRetry * factor * 2 ** earlierFailures, LONGEST_RETRY);
  }

  async #backOff(error: unknown, earlierFailures: number): Promise<void> {
    if (this.#ended) return;
    this.#context.log('sync failed', { account: this.#accountId }, error);
    this.problem = reportOf(error);
    const delay = this.#delayAfter(this.problem, earlierFailures);
    this.retryAt = delay === null ? null : Date.now() + delay;
    this.#afterSync();
    await this.#rest(delay);
  }
}
