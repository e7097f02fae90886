import { Flag } from '../../../../shared/flags.ts';
import {
  type ListQuery,
  mayBeGood,
  type MessagePage,
  type MessageRow,
  type View,
} from '../../../../shared/review.ts';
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
  return storedRows(store, [...members.keys()]).map(
    ({ flags, uid: _uid, serverFolder: _folder, ...row }) => ({
      ...row,
      ids: members.get(row.id) ?? [row.id],
      inJunk: row.inJunk === 1,
      fresh: members.get(row.id)?.some((id) => fresh.has(id)) ?? false,
      unread: !(flags & Flag.seen),
      urgent: row.inJunk === 1 && mayBeGood(row) && row.receivedAt < (urgentBefore.get(row.accountId) ?? 0),
    }),
  );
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

/** Pages through views. Grouping and searching need a view's whole order, which is kept until anything is written. */
export class Lists {
  readonly #store: Store;
  readonly #lastView = rememberingLast<ReturnType<Store['views']['order']>>();
  readonly #lastOrder = rememberingLast<Order>();

  constructor(store: Store) {
    this.#store = store;
  }

  page({ offset, limit, ...query }: ListQuery & { offset: number; limit: number }): MessagePage {
    const { views } = this.#store;
    const pageOf = (total: number, rows: Order) => ({
      total,
      rows: messageRows(
        this.#store,
        rows.map((row) => [row].flat()),
      ),
    });
    if (!query.search && !GROUPED_VIEWS.includes(query.view))
      return pageOf(views.total(query), views.order(query, { offset, limit })[0]);
    const order = this.#order(query);
    return pageOf(order.length, order.slice(offset, offset + limit));
  }

  locate({ id, ...query }: ListQuery & { id: number }): number | null {
    const index = this.#order(query).findIndex((row) =>
      typeof row === 'number' ? row === id : row.includes(id),
    );
    return index < 0 ? null : index;
  }

  ids(query: ListQuery): number[] {
    return this.#order(query).flat();
  }

  #order({ view, accountId, category, search = '' }: ListQuery): Order {
    const { views, search: index } = this.#store;
    const viewKey = JSON.stringify([view, accountId, category, this.#store.version()]);
    return this.#lastOrder(`${viewKey} ${search}`, () => {
      const [ids, groupKeys] = this.#lastView(viewKey, () =>
        views.order({ view, accountId, category }, { withGroups: GROUPED_VIEWS.includes(view) }),
      );
      const isListed = search.trim() ? membershipOf(index.matches(search)) : () => true;
      if (!groupKeys) return ids.filter(isListed);
      const groups = Map.groupBy(ids, (id, at) => (isListed(id) ? groupKeys[at] : null));
      groups.delete(null);
      return [...groups.values()];
    });
  }
}
