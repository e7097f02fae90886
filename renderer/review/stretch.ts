import type { Label } from '../../shared/mail.ts';
import type { MessagePage, MessageRow, View } from '../../shared/review.ts';

/** The run of a list's rows that starts at `offset`. */
export interface Stretch extends MessagePage {
  offset: number;
}

export interface Cursor {
  index: number;
  row: MessageRow;
}

export function rowAt({ offset, rows }: Stretch, index: number): MessageRow | undefined {
  return rows[index - offset];
}

export function leavesView(view: View, label: Label): boolean {
  if (view === 'spam') return label === 'good';
  return view === 'inbox' || view === 'category' ? label === 'spam' : true;
}

/** Takes messages out. The cursor stays on its row, or passes to the next one that is left. */
export function without(list: Stretch & { cursor: Cursor | null }, ids: ReadonlySet<number>) {
  const { offset, total, cursor } = list;
  const rows = list.rows.filter((row) => !ids.has(row.id));
  const left = { offset, rows, total: total - (list.rows.length - rows.length) };
  if (!cursor) return { ...left, cursor };
  const goneAbove = list.rows.filter((row, place) => offset + place < cursor.index && ids.has(row.id)).length;
  const index = Math.min(cursor.index - goneAbove, left.total - 1);
  const row = ids.has(cursor.row.id) ? rowAt(left, index) : cursor.row;
  return { ...left, cursor: row ? { index, row } : null };
}

/**
 * How far the visible rows have moved; null if none is to be found. It takes the median, so that the view
 * does not chase a single message whose score has changed.
 */
export function shiftOfRows(
  before: Stretch,
  after: Stretch,
  visible: { first: number; last: number },
): number | null {
  const places = new Map(after.rows.map((row, place) => [row.id, after.offset + place]));
  const shifts = before.rows.flatMap((row, place) => {
    const [from, to] = [before.offset + place, places.get(row.id)];
    return to !== undefined && from >= visible.first && from <= visible.last ? [to - from] : [];
  });
  return shifts.sort((a, b) => a - b)[Math.floor(shifts.length / 2)] ?? null;
}
