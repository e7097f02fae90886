import { Flag } from '../../../../shared/flags.ts';
import type { ListAnswer, ListQuestion } from '../../../../shared/lists.ts';
import type { ListQuery, MessageRow } from '../../../../shared/review.ts';
import { belongsTo, type View } from '../../../../shared/views.ts';
import { senderSoughtBy } from '../../../../shared/subscriptions.ts';
import { providerOfHost } from '../../../accounts/providers.ts';
import type { Store } from '../../../store/store.ts';
import type { StoredRow } from '../../../store/views.ts';
import { clock, DAY } from '../../time.ts';

const GROUPED_VIEWS: View[] = ['unsure', 'spam', 'rescue'];
/** Where a provider's purge is not known, assume a week. Mail is urgent in the last third of that time. */
const ASSUMED_JUNK_DAYS = 7;
const URGENT_SHARE = 2 / 3;

/** A list's rows in order: a message, or a group of near-identical ones. */
type Order = (number | number[])[];

/** Stored rows in the order of `ids`. */
export function storedRows(store: Store, ids: number[]): StoredRow[] {
  const rows = new Map(store.views.rows(ids).map((row) => [row.id, row]));
  return ids.flatMap((id) => rows.get(id) ?? []);
}

export function messageRows(store: Store, groups: number[][]): MessageRow[] {
  const urgentBefore = new Map(
    store.accounts.all().map(({ id, server }) => {
      const days = providerOfHost(server.host)?.junkDays ?? ASSUMED_JUNK_DAYS;
      return [id, clock.now() - days * URGENT_SHARE * DAY];
    }),
  );
  const members = new Map(groups.map((ids) => [ids[0], ids]));
  const fresh = new Set(store.views.freshAmong(groups.flat()));
  return storedRows(store, [...members.keys()]).map(({ flags, uid: _uid, ...row }) => ({
    ...row,
    ids: members.get(row.id) ?? [row.id],
    inJunk: row.inJunk === 1,
    fresh: members.get(row.id)?.some((id) => fresh.has(id)) ?? false,
    likelyMistake: row.likelyMistake === 1,
    unread: !(flags & Flag.seen),
    urgent: belongsTo('rescue', row) && row.receivedAt < (urgentBefore.get(row.accountId) ?? 0),
  }));
}

/** Gives a function that works a value out again only when its key differs from the last. */
function rememberingLast<Value>(): (key: string, work: () => Value) => Value {
  let last: { key: string; value: Value } | null = null;
  return (key, work) => (last?.key === key ? last : (last = { key, value: work() })).value;
}

/** A set of ids that is far quicker to fill than a `Set`. They come in ascending order. */
function membershipOf(ids: number[]): (id: number) => boolean {
  const marks = new Uint8Array((ids.at(-1) ?? 0) + 1);
  for (const id of ids) marks[id] = 1;
  return (id) => marks[id] === 1;
}

/** An order with some messages taken out, and the place of the first row that had any. */
function withoutMessages(order: Order, ids: number[]): { rest: Order; index: number | null } {
  const taken = new Set(ids);
  const rest: Order = [];
  let index: number | null = null;
  for (const row of order) {
    if (typeof row === 'number' ? taken.has(row) : row.some((id) => taken.has(id))) {
      index ??= rest.length;
      const left = [row].flat().filter((id) => !taken.has(id));
      if (left.length > 0) rest.push(left);
    } else rest.push(row);
  }
  return { rest, index };
}

/** Pages through views. Grouping and searching need a whole order, which is kept until anything is written. */
export class Lists {
  readonly #store: Store;
  readonly #lastView = rememberingLast<Order>();
  readonly #lastScope = rememberingLast<number[]>();
  readonly #lastSearch = rememberingLast<number[]>();

  constructor(store: Store) {
    this.#store = store;
  }

  page({ offset, limit, open, ticked, ...query }: ListQuestion): ListAnswer {
    const apart = this.#stillTogether(open ?? []);
    const { total, rows, index } = this.#slice(query, { offset, limit }, apart);
    const groups = rows.map((row) => [row].flat());
    return {
      total,
      rows: messageRows(this.#store, groups),
      open: open && { row: apart.length > 0 ? messageRows(this.#store, [apart])[0] : null, index },
      ticked: ticked && this.#stillTickable(query, ticked, apart),
    };
  }

  locate({ id, ...query }: ListQuery & { id: number }): number | null {
    return withoutMessages(this.#order(query), [id]).index;
  }

  ids(query: ListQuery): number[] {
    return this.#order(query).flat();
  }

  /** The first of a row's messages, and those that are still in its folder. None if the first is gone. */
  #stillTogether(ids: number[]): number[] {
    const rows = storedRows(this.#store, ids);
    if (rows.at(0)?.id !== ids[0]) return [];
    return rows.filter(({ folder }) => folder === rows[0].folder).map(({ id }) => id);
  }

  #stillTickable(query: ListQuery, ticked: number[], open: number[]): number[] {
    const listed = new Set([...(query.search ? this.#scope(query) : this.ids(query)), ...open]);
    return ticked.filter((id) => listed.has(id));
  }

  #slice(query: ListQuery, { offset, limit }: { offset: number; limit: number }, apart: number[]) {
    const { views } = this.#store;
    if (!query.search && !GROUPED_VIEWS.includes(query.view)) {
      // One page from the database serves, unless the open row lies elsewhere.
      const [near] = views.order(query, { offset, limit: limit + apart.length });
      const { rest, index } = withoutMessages(near, apart);
      if (near.length - rest.length === apart.length)
        return {
          total: views.total(query) - apart.length,
          rows: rest,
          index: index === null ? null : offset + index,
        };
    }
    const { rest, index } = withoutMessages(this.#order(query), apart);
    return { total: rest.length, rows: rest.slice(offset, offset + limit), index };
  }

  #scope({ accountId, search }: ListQuery): number[] {
    const sender = senderSoughtBy(search);
    if (sender) return this.#store.search.fromSender(accountId, sender);
    return this.#lastScope(`${accountId} ${this.#store.version()}`, () =>
      this.#store.search.scope(accountId),
    );
  }

  /** A search covers every view, newest first, with each message in a row of its own. */
  #order(query: ListQuery): Order {
    const { view, accountId, category, kind, search } = query;
    const key = JSON.stringify([view, accountId, category, kind, search, this.#store.version()]);
    if (senderSoughtBy(search)) return this.#scope(query);
    if (search)
      return this.#lastSearch(key, () =>
        this.#scope(query).filter(membershipOf(this.#store.search.matches(search))),
      );
    return this.#lastView(key, () => {
      const [ids, groupKeys] = this.#store.views.order(query, { withGroups: GROUPED_VIEWS.includes(view) });
      return groupKeys ? [...Map.groupBy(ids, (_, at) => groupKeys[at]).values()] : ids;
    });
  }
}
