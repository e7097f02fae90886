import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useRef, useEffectEvent, type RefObject } from 'react';
import { useStore } from 'zustand';
import { t } from '../../shared/text/index.ts';
import type { View } from '../../shared/views.ts';
import { isTyping } from '../state/commands.ts';
import { useOverlays } from '../state/overlays.ts';
import { useShownAccounts } from '../state/overview.ts';
import type { ListModel } from './list-model.ts';
import { Row, ROW_HEIGHT, rowElementId } from './Row.tsx';
import { rowAt, rowsIn } from './stretch.ts';

interface Props {
  list: ListModel;
  /** Null for the results of a search. */
  view: View | null;
  ref: RefObject<HTMLDivElement | null>;
  onOpen: (takeFocus: boolean) => void;
}

const rowHeight = () => ROW_HEIGHT;

/** Scrolls as the model asks, once the rows that it means are in the page. */
function useViewport(list: ListModel, ref: Props['ref']): void {
  const pending = useRef<{ rows: number; index?: number }>({ rows: 0 });
  const scroll = useEffectEvent(() => {
    const [grid, { rows, index }] = [ref.current, pending.current];
    pending.current = { rows: 0 };
    if (!grid || (!rows && index === undefined)) return;
    const top = grid.scrollTop + rows * ROW_HEIGHT;
    const lowest = index === undefined ? top : (index + 1) * ROW_HEIGHT - grid.clientHeight;
    grid.scrollTo(0, Math.min(Math.max(top, lowest), (index ?? Infinity) * ROW_HEIGHT));
  });
  useLayoutEffect(() => {
    pending.current.index = list.desk.open?.index;
    list.attach({
      shift: (rows) => (pending.current.rows += rows),
      reveal: (index) => (pending.current.index = index),
    });
    return () => list.attach(null);
  }, [list]);
  useLayoutEffect(() => scroll());
}

/** The keys that move through the list work wherever nothing else has a use for them. */
function useMovingKeys(list: ListModel, ref: Props['ref'], page: number): void {
  const handleKey = useEffectEvent((event: KeyboardEvent) => {
    const { target, key, shiftKey, altKey } = event;
    const inMessage = target instanceof Element && target.closest('.message');
    if (altKey || inMessage || isTyping(target) || useOverlays.getState().dialog) return;
    const { sought, open } = list.desk;
    const here = (sought ?? open)?.index ?? 0;
    const targets: Record<string, number | undefined> = {
      ArrowDown: here + 1,
      ArrowUp: here - 1,
      PageDown: here + page,
      PageUp: here - page,
      Home: 0,
      End: list.desk.list.total - 1,
    };
    const index = targets[key];
    if (index === undefined) return;
    event.preventDefault();
    if (shiftKey) void list.tickThrough(index);
    else list.moveTo(index);
    ref.current?.focus();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

export function MessageList({ list, view, ref, onOpen }: Props) {
  const { list: stretch, open, ticks, answered } = useStore(list.store);
  const { total } = stretch;
  const manyAccounts = useShownAccounts().length > 1;
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => ref.current,
    estimateSize: rowHeight,
    overscan: 6,
  });
  const items = virtualizer.getVirtualItems();
  const { startIndex: first = 0, endIndex: last = 20 } = virtualizer.range ?? {};
  useEffect(() => list.show({ first, last }), [list, first, last]);
  useEffect(() => list.saw(rowsIn(stretch, { first, last })), [list, stretch, first, last]);
  useViewport(list, ref);
  useMovingKeys(list, ref, Math.max(1, last - first - 1));

  const openDrawn = open && items.some(({ index }) => index === open.index);
  return (
    <div
      ref={ref}
      className="messages"
      role="grid"
      tabIndex={0}
      aria-label={t('list.label')}
      aria-multiselectable
      aria-rowcount={total}
      aria-busy={answered === null}
      aria-activedescendant={openDrawn ? rowElementId(open.row) : undefined}
      data-selecting={ticks.size > 0}
      onKeyDown={(event) => {
        if (event.key === ' ') list.toggle();
        else if (event.key === 'Escape') list.tick([]);
        else if (event.key === 'Enter') onOpen(true);
        else return;
        event.preventDefault();
      }}
      onClick={(event) => {
        const plain = !event.shiftKey && !event.ctrlKey && !event.metaKey;
        if (plain && event.target instanceof Element && event.target.closest('.row-content')) onOpen(false);
      }}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index }) => {
          const row = index === open?.index ? open.row : rowAt(stretch, index);
          return (
            row && (
              <Row
                key={row.id}
                list={list}
                row={row}
                index={index}
                view={view}
                showAccount={manyAccounts}
                current={index === open?.index}
                ticked={row.ids.filter((id) => ticks.has(id)).length}
              />
            )
          );
        })}
      </div>
    </div>
  );
}
