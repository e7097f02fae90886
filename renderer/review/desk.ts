import type { ListAnswer } from '../../shared/lists.ts';
import type { MessageRow } from '../../shared/review.ts';
import { rowAt, shiftOfRows, spliced, type Stretch } from './stretch.ts';

/** The message in the reading pane. Only the person's own acts put another in its place. */
export interface Open {
  row: MessageRow;
  /** The row as it was when opened, to tell what has happened to it since. */
  asOpened: MessageRow;
  /** Its place in the list, which it keeps even when it no longer belongs there. */
  index: number;
  standing: 'listed' | 'left' | 'gone';
  /** It has been on screen. */
  shown: boolean;
}

/** A row that the person has asked for and the engine has yet to give: these messages, or whatever is at `index`. */
export interface Sought {
  index: number;
  ids?: number[];
}

/** All that decides what a key or click acts on. */
export interface Desk {
  list: Stretch;
  open: Open | null;
  sought: Sought | null;
  /** Message ids. */
  ticks: ReadonlySet<number>;
  /** Where a run of ticks began, and what was ticked before it. */
  anchor: { index: number; ids: number[]; ticks: ReadonlySet<number> } | null;
  /** The search that the rows answer; null until the first answer. */
  answered: string | null;
  /** How many of the person's requests are under way that will change what is open or ticked. */
  awaited: number;
}

export type DeskEvent =
  | { type: 'moved'; index: number; onScreen: boolean; extending?: boolean }
  | { type: 'sought'; sought: Sought }
  | { type: 'openedApart'; member: MessageRow; rest: MessageRow }
  | { type: 'drawn'; id: number }
  | { type: 'ticked'; ticks: Iterable<number>; anchor?: Desk['anchor'] }
  | { type: 'decided'; ids: number[]; leave: boolean }
  | { type: 'awaiting'; change: 1 | -1 }
  | { type: 'answered'; answer: ListAnswer & Stretch; search: string; byDate: boolean };

export const EMPTY_DESK: Desk = {
  list: { total: 0, offset: 0, rows: [] },
  open: null,
  sought: { index: 0 },
  ticks: new Set(),
  anchor: null,
  answered: null,
  awaited: 0,
};

/** The open row keeps its place ahead of this many of the rows that followed it. */
const FOLLOWERS = 5;

export const isSettled = ({ sought, awaited }: Desk): boolean => !sought && !awaited;

export const isOpenTicked = ({ open, ticks }: Desk): boolean => open !== null && ticks.has(open.row.id);

/** What a decision on the open message covers: all the ticks if it is one of them. Nothing until it has been shown. */
export function decidable(desk: Desk): number[] {
  const { open, ticks } = desk;
  if (!isSettled(desk) || !open?.shown || open.standing === 'gone') return [];
  return isOpenTicked(desk) ? [...ticks] : open.row.ids;
}

const opened = (row: MessageRow, index: number, shown = false): Open => ({
  row,
  asOpened: row,
  index,
  standing: 'listed',
  shown,
});

const within = ({ total }: Stretch, index: number) => Math.max(0, Math.min(index, total - 1));

function moved(desk: Desk, wanted: number, onScreen: boolean): Desk {
  const index = within(desk.list, wanted);
  if (index === desk.open?.index) return { ...desk, sought: null };
  const row = rowAt(desk.list, index);
  return row ? { ...desk, open: opened(row, index, onScreen), sought: null } : { ...desk, sought: { index } };
}

function decided(desk: Desk, ids: ReadonlySet<number>, leave: boolean): Desk {
  const { open } = desk;
  const rest = { ...desk, anchor: null, ticks: new Set([...desk.ticks].filter((id) => !ids.has(id))) };
  if (!open) return rest;
  const isDecided = (row: MessageRow) => row.ids.some((id) => ids.has(id));
  if (!leave) return isDecided(open.row) ? moved(rest, open.index + 1, false) : rest;

  let { list } = desk;
  let { index } = open;
  const places = list.rows.flatMap((row, place) => (isDecided(row) ? [list.offset + place] : []));
  for (const place of places.reverse()) {
    list = spliced(list, place, 1);
    if (place < index) index--;
  }
  if (!isDecided(open.row)) return { ...rest, list, open: { ...open, index } };
  if (!rowAt(desk.list, open.index)) list = spliced(list, index, 1);
  return moved({ ...rest, list, open: null }, index, false);
}

/** Where the open row goes among the others. Its own new score does not move it, so the next row is still next. */
function placeOf({ list }: Desk, { index }: Open, others: Stretch, listedAt: number | null): number {
  if (index === 0) return 0;
  const shift = shiftOfRows(spliced(list, index, 1), others, { first: index, last: index + FOLLOWERS - 1 });
  return shift === null ? (listedAt ?? index) : index + shift;
}

function answered(desk: Desk, event: Extract<DeskEvent, { type: 'answered' }>): Desk {
  const { open: now, ticked = [], ...others } = event.answer;
  const { sought, anchor } = desk;
  const next = { ...desk, list: others, ticks: new Set(ticked), answered: event.search, sought: null };
  const kept = sought ? now?.row && opened(now.row, sought.index) : desk.open;
  if (!kept || !now) {
    const bare = { ...next, open: null };
    return others.total ? moved(bare, sought?.index ?? 0, false) : bare;
  }

  const natural = event.byDate ? now.index : null;
  const place = natural ?? sought?.index ?? placeOf(desk, kept, others, now.index);
  const index = Math.max(0, Math.min(place, others.total));
  // The rest of a group whose first message is gone has a row of its own.
  const row = now.row ?? { ...kept.row, ids: [kept.row.id] };
  const standing = now.row ? (now.index === null ? 'left' : 'listed') : 'gone';
  return {
    ...next,
    list: spliced(others, index, 0, row),
    open: { ...kept, row, index, standing },
    anchor: anchor && { ...anchor, index: anchor.index + index - kept.index },
  };
}

/** The desk after an event. An answer must be to a question about this very desk. */
export function advance(desk: Desk, event: DeskEvent): Desk {
  const { open, list } = desk;
  switch (event.type) {
    case 'moved':
      return moved({ ...desk, anchor: event.extending ? desk.anchor : null }, event.index, event.onScreen);
    case 'sought':
      return { ...desk, sought: event.sought, anchor: null };
    case 'openedApart': {
      if (!open) return desk;
      const parted = spliced(list, open.index, 1, event.member, event.rest);
      return { ...desk, list: parted, open: opened(event.member, open.index), anchor: null };
    }
    case 'drawn':
      return open?.row.id === event.id ? { ...desk, open: { ...open, shown: true } } : desk;
    case 'ticked':
      return { ...desk, ticks: new Set(event.ticks), anchor: event.anchor ?? null };
    case 'decided':
      return decided(desk, new Set(event.ids), event.leave);
    case 'awaiting':
      return { ...desk, awaited: desk.awaited + event.change };
    case 'answered':
      return answered(desk, event);
  }
}
