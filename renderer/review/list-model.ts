import { createStore } from 'zustand';
import { MOST_ROWS } from '../../shared/channels.ts';
import type { Label } from '../../shared/mail.ts';
import type { ListQuery, MessageRow } from '../../shared/review.ts';
import { announce, perform } from '../state/actions.ts';
import { request } from '../state/requests.ts';
import { leavesView, rowAt, shiftOfRows, without, type Cursor, type Stretch } from './stretch.ts';

/** Rows held beyond each edge of the viewport. More are asked for once half of them are used up. */
const MARGIN = 60;

export interface ListState extends Stretch {
  /** The search that the rows answer; null until the first answer. */
  answered: string | null;
  cursor: Cursor | null;
  /** Message ids. */
  selected: ReadonlySet<number>;
  error: unknown;
}

/** What the model needs of the element that shows it. */
export interface Viewport {
  /** Scrolls by a number of rows as the next state is drawn. */
  shift(rows: number): void;
  reveal(index: number): void;
}

/** One list of messages: holds only the rows near the viewport, and keeps the person's place as it changes. */
export class ListModel {
  readonly store = createStore<ListState>(() => ({
    total: 0,
    offset: 0,
    rows: [],
    answered: null,
    cursor: null,
    selected: new Set(),
    error: null,
  }));
  #viewport: Viewport | null = null;
  #query: ListQuery;
  #visible = { first: 0, last: 20 };
  #loading = false;
  #outdated = false;
  /** Rises with each local change, so that an answer to an earlier question is dropped. */
  #edition = 0;
  #decisionsUnderWay = 0;

  /** Asks for its first rows at once, so that the engine works while the page is laid out. */
  constructor(query: ListQuery) {
    this.#query = query;
    this.refresh();
  }

  get #state(): ListState {
    return this.store.getState();
  }

  attach(viewport: Viewport | null): void {
    this.#viewport = viewport;
  }

  refresh(): void {
    this.#outdated = true;
    void this.#catchUp();
  }

  show(first: number, last: number): void {
    this.#visible = { first, last };
    void this.#catchUp();
  }

  search(text: string): void {
    this.#query = { ...this.#query, search: text.trim() || undefined };
    this.#edition++;
    this.refresh();
  }

  async moveTo(wanted: number): Promise<void> {
    const index = Math.max(0, Math.min(wanted, this.#state.total - 1));
    const row = rowAt(this.#state, index) ?? (await this.#fetchRow(index));
    if (!row) return;
    this.store.setState({ cursor: { index, row } });
    this.#viewport?.reveal(index);
  }

  moveBy(step: number): void {
    void this.moveTo((this.#state.cursor?.index ?? 0) + step);
  }

  /** Goes to the next row that is new since the last review, and round to the top after the last. */
  async moveToFresh(): Promise<void> {
    const next = (this.#state.cursor?.index ?? -1) + 1;
    const index = (await this.#findFresh(next, this.#state.total)) ?? (await this.#findFresh(0, next));
    if (index !== null) await this.moveTo(index);
  }

  toggle(row = this.#state.cursor?.row): void {
    if (!row) return;
    const selected = new Set(this.#state.selected);
    const change = selected.has(row.id) ? 'delete' : 'add';
    for (const id of row.ids) selected[change](id);
    this.store.setState({ selected });
  }

  /** Selects every row from the cursor to this one. */
  async selectThrough(index: number): Promise<void> {
    const from = this.#state.cursor?.index ?? index;
    const last = Math.min(Math.max(from, index), this.#state.total - 1);
    const ids: number[][] = [];
    for (let at = Math.max(0, Math.min(from, index)); at <= last;) {
      const held = rowAt(this.#state, at);
      const rows = held ? [held] : await this.#fetchRows(at, Math.min(last - at + 1, MOST_ROWS));
      if (!rows.length) break;
      ids.push(rows.flatMap((row) => row.ids));
      at += rows.length;
    }
    this.store.setState({ selected: new Set([...this.#state.selected, ...ids.flat()]) });
    await this.moveTo(index);
  }

  async selectAll(): Promise<void> {
    this.store.setState({ selected: new Set(await request('listIds', this.#query)) });
  }

  clearSelection(): void {
    this.store.setState({ selected: new Set() });
  }

  /** Marks the selection, or else the row under the cursor. The list changes before the engine answers. */
  async decide(label: Label): Promise<void> {
    const { selected, cursor } = this.#state;
    const ids = selected.size ? [...selected] : cursor?.row.ids;
    if (!ids) return;
    this.#edition++;
    this.#decisionsUnderWay++;
    this.clearSelection();
    if (leavesView(this.#query.view, label)) this.store.setState(without(this.#state, new Set(ids)));
    else if (!selected.size) this.moveBy(1);
    announce(await perform('mark', { ids, label }));
    this.#decisionsUnderWay--;
    this.refresh();
  }

  #runsShort(): boolean {
    const { offset, rows, total } = this.#state;
    const { first, last } = this.#visible;
    if (first >= total) return false;
    return (
      Math.max(0, first - MARGIN / 2) < offset || Math.min(total, last + MARGIN / 2) > offset + rows.length
    );
  }

  /** One question at a time, however fast the person scrolls or types. */
  async #catchUp(): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    try {
      while (!this.#decisionsUnderWay && (this.#outdated || this.#runsShort())) await this.#load();
    } catch (error) {
      this.store.setState({ error });
    } finally {
      this.#loading = false;
    }
  }

  async #load(): Promise<void> {
    const [before, edition, outdated] = [this.#state, this.#edition, this.#outdated];
    const answered = this.#query.search ?? '';
    const afresh = before.answered !== answered;
    const first = afresh ? 0 : this.#visible.first;
    this.#outdated = false;

    let stretch = await this.#fetchAround(first);
    let shift = 0;
    // At the very top the person is watching for new mail; anywhere else the rows must hold still.
    if (outdated && first > 0) {
      shift =
        shiftOfRows(before, stretch, this.#visible) ??
        (await this.#distanceMoved(rowAt(before, first), first));
      if (Math.abs(shift) > MARGIN / 2) stretch = await this.#fetchAround(first + shift);
    }
    const cursor = outdated ? await this.#follow(afresh ? null : before.cursor, stretch) : before.cursor;
    const selected =
      outdated && before.selected.size ? await this.#stillListed(before.selected) : before.selected;
    if (edition !== this.#edition) return;

    const now = this.#state;
    // Whatever the person changed meanwhile stands, and is checked in the next round.
    if (outdated && (now.cursor !== before.cursor || now.selected !== before.selected)) this.#outdated = true;
    const moved = afresh ? -this.#visible.first : shift;
    this.#visible = { first: this.#visible.first + moved, last: this.#visible.last + moved };
    this.#viewport?.shift(afresh ? -before.total : shift);
    this.store.setState({
      ...stretch,
      partial: stretch.partial,
      answered,
      error: null,
      cursor: now.cursor === before.cursor ? cursor : now.cursor,
      selected: now.selected === before.selected ? selected : now.selected,
    });
  }

  async #fetchAround(first: number): Promise<Stretch> {
    const offset = Math.max(0, first - MARGIN);
    const limit = this.#visible.last - this.#visible.first + (first - offset) + MARGIN;
    return { offset, ...(await request('list', { ...this.#query, offset, limit })) };
  }

  async #fetchRows(offset: number, limit: number): Promise<MessageRow[]> {
    return (await request('list', { ...this.#query, offset, limit })).rows;
  }

  async #fetchRow(index: number): Promise<MessageRow | undefined> {
    return (await this.#fetchRows(index, 1))[0];
  }

  async #findFresh(from: number, to: number): Promise<number | null> {
    for (let at = from; at < to; at += MOST_ROWS) {
      const place = (await this.#fetchRows(at, MOST_ROWS)).findIndex(({ fresh }) => fresh);
      if (place >= 0) return at + place;
    }
    return null;
  }

  async #distanceMoved(row: MessageRow | undefined, from: number): Promise<number> {
    const index = row ? await request('locate', { ...this.#query, id: row.id }) : null;
    return index === null ? 0 : index - from;
  }

  /** The cursor stays on its message. Once that has left the list, it takes the row now in its place. */
  async #follow(cursor: Cursor | null, stretch: Stretch): Promise<Cursor | null> {
    if (!stretch.total) return null;
    const near = cursor ? stretch.rows.findIndex((row) => row.ids.includes(cursor.row.id)) : -1;
    const wanted =
      near >= 0
        ? stretch.offset + near
        : (cursor?.index ?? 0) + (await this.#distanceMoved(cursor?.row, cursor?.index ?? 0));
    const index = Math.min(wanted, stretch.total - 1);
    const row = rowAt(stretch, index) ?? (await this.#fetchRow(index));
    return row ? { index, row } : null;
  }

  /** A decision must never reach mail that the person can no longer see in the list. */
  async #stillListed(selected: ReadonlySet<number>): Promise<Set<number>> {
    return new Set((await request('listIds', this.#query)).filter((id) => selected.has(id)));
  }
}
