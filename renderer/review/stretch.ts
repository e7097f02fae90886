import type { MessagePage, MessageRow } from '../../shared/review.ts';

/** The run of a list's rows that starts at `offset`. */
export interface Stretch extends MessagePage {
  offset: number;
}

export interface Span {
  first: number;
  last: number;
}

export function rowAt({ offset, rows }: Stretch, index: number): MessageRow | undefined {
  return rows[index - offset];
}

/** Those rows of a span that are held. */
export function rowsIn({ offset, rows }: Stretch, { first, last }: Span): MessageRow[] {
  return rows.slice(Math.max(0, first - offset), Math.max(0, last + 1 - offset));
}

/** Takes out `count` rows at `index` and puts in others, whether or not that part of the list is held. */
export function spliced(list: Stretch, index: number, count: number, ...added: MessageRow[]): Stretch {
  const growth = added.length - count;
  const place = index - list.offset;
  return {
    ...list,
    total: list.total + growth,
    offset: list.offset + (place < 0 ? growth : 0),
    rows: place < 0 || place > list.rows.length ? list.rows : list.rows.toSpliced(place, count, ...added),
  };
}

/**
 * How far the rows of a span have moved; null if none is to be found. It takes the median, so that the view
 * does not chase a single message whose score has changed.
 */
export function shiftOfRows(before: Stretch, after: Stretch, { first, last }: Span): number | null {
  const places = new Map(after.rows.map((row, place) => [row.id, after.offset + place]));
  const shifts = before.rows.flatMap((row, place) => {
    const [from, to] = [before.offset + place, places.get(row.id)];
    return to !== undefined && from >= first && from <= last ? [to - from] : [];
  });
  return shifts.sort((a, b) => a - b)[Math.floor(shifts.length / 2)] ?? null;
}
