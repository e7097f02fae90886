import type { AccountStatus } from '../../shared/accounts.ts';
import type { Overview } from '../../shared/channels.ts';
import { countToReview } from '../../shared/overview.ts';
import type { ProblemCode, ProblemReport } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import type { Memory } from './memory.ts';

export interface Notice {
  title: string;
  body: string;
  silent: boolean;
}

const DAY_MS = 24 * 60 * 60_000;
/** Problems that usually mend themselves count as a stop only once they have lasted. */
const PASSING: ProblemCode[] = ['offline', 'throttled', 'server-refused', 'worker-crashed', 'unexpected'];
const LOGIN: ProblemCode[] = ['wrong-password', 'sign-in-needed'];
const PATIENCE_MS = 15 * 60_000;
const NAMED_SENDERS = 3;
const TOLD_KEPT = 1000;

/** What the tray says. An account that is not being sorted comes before any count. */
export function statusLine(overview: Overview): string {
  const stopped = overview.accounts.find(({ problem, heldBack }) => problem ?? heldBack);
  if (stopped) return t('desktop.stoppedFor', { address: stopped.address });
  const count = countToReview(overview);
  return count ? t('desktop.toReview', { count }) : t('desktop.nothingToReview');
}

/** Decides what is worth a notification: each stop or pressing message once, and mail to review at most once a day. */
export class NoticePolicy {
  readonly #memory: Pick<Memory, 'values' | 'remember'>;
  readonly #troubles = new Map<number, { since: number; told: string | null }>();
  #toldFailure = false;

  constructor(memory: Pick<Memory, 'values' | 'remember'>) {
    this.#memory = memory;
  }

  /** `watching`: the window has the focus, so the person can see what there is to review. */
  due(overview: Overview, now: number, watching: boolean): Notice[] {
    this.#toldFailure = false;
    const stops = overview.accounts.flatMap((account) => this.#stop(account, now) ?? []);
    const review = watching ? null : this.#review(overview, now);
    return [...stops, ...this.#news(overview), ...(review ? [review] : [])];
  }

  /** The engine itself cannot run. */
  forFailure(problem: ProblemReport): Notice | null {
    if (this.#toldFailure) return null;
    this.#toldFailure = true;
    return { title: t('desktop.stopped'), body: t(`problem.${problem.code}`), silent: false };
  }

  #stop(account: AccountStatus, now: number): Notice | null {
    const { id, address, problem, heldBack, activity } = account;
    if (!problem && !heldBack) {
      // An attempt to reconnect does not end the trouble; only a finished sync does.
      if (activity === 'idle') this.#troubles.delete(id);
      return null;
    }
    const trouble = this.#troubles.get(id) ?? { since: now, told: null };
    this.#troubles.set(id, trouble);
    const cause = problem?.code ?? 'held-back';
    const passing =
      problem && (PASSING.includes(problem.code) || (LOGIN.includes(problem.code) && account.retryAt));
    const stopped = !passing || now - trouble.since >= PATIENCE_MS;
    if (!stopped || trouble.told === cause) return null;
    trouble.told = cause;
    const body = problem ? t(`problem.${problem.code}`) : t('notice.heldBack', { count: heldBack });
    return { title: t('desktop.stoppedFor', { address }), body, silent: false };
  }

  /** A flood, and wanted mail in Junk: each is told once, also across restarts. */
  #news({ accounts }: Overview): Notice[] {
    const before = new Set(this.#memory.values.told);
    const told: string[] = [];
    const isNew = (key: string) => told.push(key) && !before.has(key);
    const notices = accounts.flatMap(({ address, flood, wantedInJunk }) => {
      const wanted = wantedInJunk.filter(({ id }) => isNew(`message ${id}`));
      const senders = [...new Set(wanted.map(({ fromAddress }) => fromAddress))]
        .slice(0, NAMED_SENDERS)
        .join(', ');
      return [
        flood &&
          isNew(`flood ${flood.id}`) && {
            title: t('flood.title', { address }),
            body: t('flood.noticed', { count: flood.count }),
          },
        wanted.length > 0 && {
          title: t('away.wanted', { count: wanted.length }),
          body: t('away.wantedFrom', { senders, address }),
        },
      ].flatMap((notice) => (notice ? { ...notice, silent: false } : []));
    });
    // A message is left out of the overview for the moment in which it is judged again.
    if (notices.length > 0)
      this.#memory.remember({ told: [...new Set([...before, ...told])].slice(-TOLD_KEPT) });
    return notices;
  }

  #review(overview: Overview, now: number): Notice | null {
    const count = countToReview(overview);
    const settled = overview.accounts.every((account) => account.firstSyncDone);
    if (!count || !settled || now - (this.#memory.values.lastReviewNoticeAt ?? 0) < DAY_MS) return null;
    this.#memory.remember({ lastReviewNoticeAt: now });
    return { title: 'Mailsift', body: t('desktop.toReview', { count }), silent: true };
  }
}
