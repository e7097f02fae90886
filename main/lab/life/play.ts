import { Flag } from '../../../shared/flags.ts';
import type { Label, Verdict } from '../../../shared/mail.ts';
import { openMemoryEngine, type Engine } from '../../engine/engine.ts';
import { addMemoryAccount } from '../../engine/sample/memory-account.ts';
import { MemoryMailbox } from '../../engine/sample/memory-server.ts';
import { clock, DAY, MINUTE } from '../../engine/time.ts';
import { openStore } from '../../store/store.ts';
import type { StoredRow } from '../../store/views.ts';
import type { Habit } from './options.ts';
import type { Delivery } from './post.ts';

const START = Date.UTC(2025, 0, 6);
const EVENING = 18 * 60 * MINUTE;

/** What Mailsift had made of a message by the evening of its day. */
export interface Outcome {
  delivery: Delivery;
  verdict: Verdict;
  score: number;
  inJunk: boolean;
  corrected: boolean;
}

/** No two messages arrive in the same millisecond, so the time tells which one a stored row is. */
const arrivalOf = ({ day, position }: Delivery): number => START + day * DAY + position;

/** Whether a person who corrects would see a mistake: any in the Inbox, and in Junk what Rescue shows or they miss. */
function isSeenAsWrong({ label, sought }: Delivery, { verdict, inJunk }: StoredRow): boolean {
  if (label === 'spam') return !inJunk;
  return inJunk ? verdict === 'good' || sought : verdict !== 'good';
}

class Household {
  readonly #engine: Engine;
  readonly #mailboxes: Map<string, MemoryMailbox>;
  readonly #accountIds: number[];

  constructor(engine: Engine, mailboxes: Map<string, MemoryMailbox>, accountIds: number[]) {
    this.#engine = engine;
    this.#mailboxes = mailboxes;
    this.#accountIds = accountIds;
  }

  static async open(accounts: string[]): Promise<Household> {
    const store = openStore(null);
    const mailboxes = new Map(accounts.map((account) => [account, new MemoryMailbox(['INBOX', 'Junk'])]));
    const ids: number[] = [];
    for (const [address, mailbox] of mailboxes)
      ids.push(await addMemoryAccount(store, address, mailbox, { moving: true }));
    return new Household(openMemoryEngine(store, mailboxes), mailboxes, ids);
  }

  /** Delivers mail and lets Mailsift sort it. */
  async receive(post: Delivery[]): Promise<void> {
    for (const delivery of post) {
      const { account, folder, source, day, opened } = delivery;
      const flags = day < 0 && opened && folder === 'INBOX' ? Flag.seen : 0;
      this.#mailboxes
        .get(account)!
        .deliver(folder, { source: source(), flags, receivedAt: arrivalOf(delivery) });
    }
    await this.sync();
  }

  /** The person goes through the day's mail. */
  async review(post: Delivery[], habit: Habit): Promise<Outcome[]> {
    const rows = new Map((await this.#engine.listAll(null)).map((row) => [row.receivedAt, row]));
    const marked: Record<Label, number[]> = { spam: [], good: [] };
    const outcomes = post.map((delivery) => {
      const row = rows.get(arrivalOf(delivery))!;
      const corrected = habit === 'corrects' && isSeenAsWrong(delivery, row);
      if (corrected) marked[delivery.label].push(row.id);
      if (delivery.opened && !row.inJunk) this.#mailboxes.get(delivery.account)!.markRead('INBOX', row.uid!);
      return { delivery, verdict: row.verdict, score: row.score, inJunk: row.inJunk === 1, corrected };
    });
    for (const label of ['spam', 'good'] as const) {
      if (marked[label].length > 0) await this.#engine.requests.mark({ ids: marked[label], label });
    }
    await this.sync();
    return outcomes;
  }

  /** One account after another, so that runs repeat exactly. */
  async sync(): Promise<void> {
    for (const id of this.#accountIds) {
      const [failure] = (await this.#engine.sync([id], 'sort')).values();
      if (failure) throw new Error(failure.message);
    }
  }

  close(): Promise<void> {
    return this.#engine.close();
  }
}

/** Plays the deliveries through the real engine, in memory, with automatic moving on. */
export async function play(
  deliveries: Delivery[],
  habit: Habit,
  onDay: (played: number, days: number) => void = () => {},
): Promise<Outcome[]> {
  const byDay = Map.groupBy(deliveries, ({ day }) => Math.max(day, -1));
  const days = Math.max(...byDay.keys()) + 1;
  const realTime = clock.now;
  let now = START;
  clock.now = () => now;
  const household = await Household.open([...new Set(deliveries.map(({ account }) => account))]);
  try {
    await household.receive(byDay.get(-1) ?? []);
    const outcomes: Outcome[] = [];
    for (let day = 0; day < days; day++) {
      const post = byDay.get(day) ?? [];
      now = START + day * DAY + EVENING;
      await household.receive(post);
      now += MINUTE;
      outcomes.push(...(await household.review(post, habit)));
      onDay(day + 1, days);
    }
    return outcomes;
  } finally {
    await household.close();
    clock.now = realTime;
  }
}
