import type { Label } from '../../shared/mail.ts';
import type { Action, ListQuery, MessageRow } from '../../shared/review.ts';
import { leavesView } from '../../shared/views.ts';
import { act } from '../state/actions.ts';
import { request } from '../state/requests.ts';
import { offerStop } from '../subscriptions/choosing.ts';
import { decidable, isSettled, type Desk } from './desk.ts';
import { ListFeed } from './list-feed.ts';
import { rowsIn } from './stretch.ts';

const idsOf = (rows: MessageRow[]) => rows.flatMap((row) => row.ids);

/** Enough to open a list again where the person was. */
export interface Bookmark extends Pick<Desk, 'sought' | 'ticks'> {
  query: ListQuery;
  seen: ReadonlySet<number>;
}

/** What a person can do with one list of messages. */
export class ListModel extends ListFeed {
  /** The messages whose senders have been on screen. */
  readonly #seen = new Set<number>();
  /** By action: what was open and ticked when it was taken. */
  readonly #decidedAt = new Map<number, Pick<Desk, 'sought' | 'ticks'>>();

  static at({ query, sought, ticks, seen }: Bookmark): ListModel {
    const list = new ListModel(query, { sought, ticks });
    for (const id of seen) list.#seen.add(id);
    return list;
  }

  get bookmark(): Bookmark {
    const { open, ticks } = this.desk;
    const sought = { index: open?.index ?? 0, ids: open?.row.ids };
    return { query: this.query, sought, ticks, seen: this.#seen };
  }

  saw(rows: MessageRow[]): void {
    for (const { id } of rows) this.#seen.add(id);
  }

  /** Rows that answer an earlier search are about to go, and cannot be opened or ticked. */
  get #isCurrent(): boolean {
    return this.desk.answered === (this.query.search ?? '');
  }

  moveTo(index: number, extending = false): void {
    if (this.#isCurrent) this.send({ type: 'moved', index, onScreen: this.isOnScreen(index), extending });
  }

  moveBy(step: number): void {
    const { sought, open } = this.desk;
    this.moveTo(((sought ?? open)?.index ?? 0) + step);
  }

  /** Goes to the next row that is new since the last review, and round to the top after the last. */
  moveToFresh(): Promise<void> {
    return this.#awaiting(async () => {
      const { open, list } = this.desk;
      const here = open?.index ?? 0;
      for (const span of [
        { first: here, last: list.total - 1 },
        { first: 0, last: here - 1 },
      ]) {
        for await (const { offset, rows } of this.pages(span, open?.row.ids)) {
          const place = rows.findIndex(({ fresh }) => fresh);
          if (place < 0) continue;
          const index = offset + place + (span.first === here ? 1 : 0);
          return this.send({ type: 'sought', sought: { index, ids: rows[place].ids } });
        }
      }
    });
  }

  /** Takes one message out of the open group and opens it, so that it can be decided by itself. */
  openApart(member: MessageRow, members: MessageRow[]): void {
    const others = this.desk.open?.row.ids.filter((id) => id !== member.id) ?? [];
    const head = members.find(({ id }) => id === others[0]);
    if (!head || !isSettled(this.desk)) return;
    this.send({ type: 'openedApart', member, rest: { ...head, ids: others } });
    this.tick([...this.desk.ticks].filter((id) => id !== member.id));
  }

  tick(ticks: Iterable<number>): void {
    this.send({ type: 'ticked', ticks });
  }

  toggle(row = isSettled(this.desk) ? this.desk.open?.row : undefined): void {
    if (!row || !this.#isCurrent) return;
    const ticks = new Set(this.desk.ticks);
    const change = row.ids.every((id) => ticks.has(id)) ? 'delete' : 'add';
    for (const id of row.ids) ticks[change](id);
    this.tick(ticks);
  }

  /** Ticks the run from where it began to this row, so that going back shortens it. */
  async tickThrough(wanted: number): Promise<void> {
    const { open, list, ticks } = this.desk;
    if (!open || !isSettled(this.desk)) return;
    const index = Math.max(0, Math.min(wanted, list.total - 1));
    const anchor = this.desk.anchor ?? { index: open.index, ids: open.row.ids, ticks };
    const span = { first: Math.min(anchor.index, index), last: Math.max(anchor.index, index) };
    const finish = (rows: MessageRow[]) => {
      this.send({ type: 'ticked', ticks: [...anchor.ticks, ...anchor.ids, ...idsOf(rows)], anchor });
      this.moveTo(index, true);
    };
    const held = rowsIn(list, span);
    if (held.length > span.last - span.first) return finish(held);
    await this.#awaiting(async () => {
      const pages = await Array.fromAsync(this.pages({ ...span, last: span.last - 1 }, anchor.ids));
      finish(pages.flatMap(({ rows }) => rows));
    });
  }

  tickAll(): Promise<void> {
    return this.#awaiting(async () => {
      const { open } = this.desk;
      const kept = this.#isCurrent && open && open.standing !== 'gone' ? open.row.ids : [];
      this.tick([...kept, ...(await request('listIds', this.query))]);
    });
  }

  /** Marks the open message, with the other ticks if it is ticked. The list changes before the engine answers. */
  decide(label: Label): Promise<void> {
    return this.#mark(decidable(this.desk), label);
  }

  decideTicks(label: Label): Promise<void> {
    return this.#mark(isSettled(this.desk) ? [...this.desk.ticks] : [], label);
  }

  /** Files the open message in its suggested category. */
  file(): Promise<void> {
    const ids = decidable({ ...this.desk, ticks: new Set() });
    return this.#settle(ids, true, () => act('file', { ids }));
  }

  /** Reopens what an undo gives back. Until then a key decides nothing, since it is meant for that message. */
  followUndo(undoing: Promise<Action | undefined>): Promise<void> {
    return this.#awaiting(async () => {
      const action = await undoing;
      const before = action && this.#decidedAt.get(action.id);
      const index = this.desk.open?.index ?? 0;
      const sought = before?.sought ?? (action?.ids.length === 1 && { index, ids: action.ids });
      if (before) this.tick(before.ticks);
      if (sought) this.send({ type: 'sought', sought });
    });
  }

  #mark(ids: number[], label: Label): Promise<void> {
    const leave = !this.query.search && leavesView(this.query.view, label);
    const shown = ids.filter((id) => this.#seen.has(id) || id === this.desk.open?.row.id);
    return this.#settle(ids, leave, async () => {
      const action = await act('mark', { ids, label, shown });
      if (action) void offerStop(action);
      return action;
    });
  }

  async #settle(ids: number[], leave: boolean, change: () => Promise<Action | undefined>): Promise<void> {
    const { open, ticks } = this.desk;
    if (!ids.length) return;
    const remembered = change().then((action) => {
      const sought = open && { index: open.index, ids: open.row.ids };
      if (action) this.#decidedAt.set(action.id, { sought, ticks });
    });
    const done = this.during(remembered);
    this.send({ type: 'decided', ids, leave });
    await done;
  }

  async #awaiting(work: () => Promise<void>): Promise<void> {
    this.send({ type: 'awaiting', change: 1 });
    try {
      await work();
    } finally {
      this.send({ type: 'awaiting', change: -1 });
    }
  }
}
