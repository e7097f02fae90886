import type { ListQuery, MessagePage, MessageRow } from './review.ts';
import type { View } from './views.ts';

export interface ListQuestion extends ListQuery {
  offset: number;
  limit: number;
  /** The messages of the open row. They are left out of the page and answered for apart. */
  open?: number[];
  ticked?: number[];
}

export interface ListAnswer extends MessagePage {
  /** The open row as it is now, or null if it is gone, and its place, or null if it has left the list. */
  open?: { row: MessageRow | null; index: number | null };
  /** The ticked messages that are still in the view. A search hides rows, but unticks none. */
  ticked?: number[];
}

/** Lists that go by date keep their order. The others change with each lesson. */
export const goesByDate = ({ view, search }: ListQuery): boolean =>
  Boolean(search) || view === 'inbox' || view === 'category';

export type FoundView = Extract<View, `found-${string}`>;
export const isFoundView = (place: string): place is FoundView => place.startsWith('found-');
