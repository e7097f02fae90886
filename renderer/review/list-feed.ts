import { createStore } from 'zustand';
import { MOST_ROWS } from '../../shared/channels.ts';
import { goesByDate } from '../../shared/lists.ts';
import type { ListQuery } from '../../shared/review.ts';
import { request } from '../state/requests.ts';
import { advance, EMPTY_DESK, type Desk, type DeskEvent } from './desk.ts';
import { rowAt, shiftOfRows, type Span, type Stretch } from './stretch.ts';

/** Rows held beyond each edge of the viewport. More are asked for once half of them are used up. */
const MARGIN = 60;

/** What the feed needs of the element that shows it. Both take effect as the next state is drawn. */
export interface Viewport {
  shift(rows: number): void;
  reveal(index: number): void;
}

/** Keeps a desk up to date with the engine, holding only the rows near the viewport. */
export class ListFeed {
  readonly store = createStore<Desk & { error: unknown }>(() => ({ ...EMPTY_DESK, error: null }));
  #viewport: Viewport | null = null;
  #query: ListQuery;
  #visible: Span = { first: 0, last: 20 };
  #loading = false;
  #outdated = true;
  /** Rises with each of the person's acts, so that an answer to an earlier question is dropped. */
  #edition = 0;
  #changesUnderWay = 0;

  /** Asks for its first rows at once, so that the engine works while the page is laid out. */
  constructor(query: ListQuery, start: Partial<Desk> = {}) {
    this.store.setState(start);
    this.#query = query;
    this.refresh();
  }

  get desk(): Desk {
    return this.store.getState();
  }

  get query(): ListQuery {
    return this.#query;
  }

  attach(viewport: Viewport | null): void {
    this.#viewport = viewport;
  }

  isOnScreen(index: number): boolean {
    return index >= this.#visible.first && index <= this.#visible.last;
  }

  send(event: DeskEvent): void {
    if (event.type !== 'drawn') this.#edition++;
    const { open } = this.desk;
    const desk = advance(this.desk, event);
    if (desk.open && (event.type === 'moved' || desk.open.row.id !== open?.row.id)) {
      this.#reveal(desk.open.index);
      // A row that stayed only because it was open can now go.
      if (open?.standing !== 'listed') this.#outdated = true;
    }
    this.store.setState(desk);
    void this.#catchUp();
  }

  refresh(): void {
    this.#outdated = true;
    void this.#catchUp();
  }

  show(visible: Span): void {
    this.#visible = visible;
    void this.#catchUp();
  }

  search(text: string): void {
    const search = text.trim() || undefined;
    if (search === this.#query.search) return;
    this.#query = { ...this.#query, search };
    this.send({ type: 'sought', sought: { index: 0 } });
  }

  /** Asks for no rows until a change has been made, since they would still show what it takes away. */
  async during<Result>(change: Promise<Result>): Promise<Result> {
    this.#changesUnderWay++;
    this.#edition++;
    try {
      return await change;
    } finally {
      this.#changesUnderWay--;
      this.refresh();
    }
  }

  /** The rows of a span, page by page, counted as if the row of `open` were not there. */
  async *pages({ first, last }: Span, open?: number[]): AsyncGenerator<Stretch> {
    for (let offset = first; offset <= last; offset += MOST_ROWS) {
      const limit = Math.min(last - offset + 1, MOST_ROWS);
      yield { offset, ...(await request('list', { ...this.#query, offset, limit, open })) };
    }
  }

  #runsShort(): boolean {
    const { offset, rows, total } = this.desk.list;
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
      while (!this.#changesUnderWay && (this.#outdated || this.desk.sought || this.#runsShort()))
        await this.#load();
    } catch (error) {
      this.store.setState({ error });
    } finally {
      this.#loading = false;
    }
  }

  async #load(): Promise<void> {
    const [before, edition, query, visible] = [this.desk, this.#edition, this.#query, this.#visible];
    const { sought, open, ticks } = before;
    const height = visible.last - visible.first;
    const first = sought ? Math.max(0, sought.index - height) : visible.first;
    const offset = Math.max(0, first - MARGIN);
    this.#outdated = false;
    const answer = await request('list', {
      ...query,
      offset,
      limit: Math.min(first - offset + height + MARGIN, MOST_ROWS),
      open: sought ? sought.ids : open?.row.ids,
      ticked: ticks.size ? [...ticks] : undefined,
    });
    const event = { answer: { ...answer, offset }, search: query.search ?? '', byDate: goesByDate(query) };
    const answered = () => advance(this.desk, { type: 'answered', ...event });

    const watched = !sought && open && this.isOnScreen(open.index) ? open : null;
    // At the very top the person is watching for new mail; anywhere else the rows must hold still.
    const holdsStill = !sought && visible.first > 0;
    const drift = holdsStill && !watched ? await this.#drift(before.list, answered().list, visible) : 0;
    if (edition !== this.#edition) return void (this.#outdated = true);

    const desk = answered();
    const index = desk.open?.index ?? 0;
    const shift = holdsStill && watched ? index - watched.index : drift;
    this.#visible = { first: this.#visible.first + shift, last: this.#visible.last + shift };
    this.#viewport?.shift(shift);
    if (sought || (watched && index !== watched.index)) this.#reveal(index);
    this.store.setState({ ...desk, error: null });
  }

  /** Counts the row as on screen at once, since the next answer may come before the list is drawn. */
  #reveal(index: number): void {
    const { first, last } = this.#visible;
    const shift = Math.min(0, index - first) + Math.max(0, index - last);
    this.#visible = { first: first + shift, last: last + shift };
    this.#viewport?.reveal(index);
  }

  /** How far the visible rows have moved. */
  async #drift(before: Stretch, after: Stretch, visible: Span): Promise<number> {
    const top = rowAt(before, visible.first);
    const shift = shiftOfRows(before, after, visible);
    if (shift !== null || !top) return shift ?? 0;
    return ((await request('locate', { ...this.#query, id: top.id })) ?? visible.first) - visible.first;
  }
}
