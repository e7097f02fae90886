import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useRef, type KeyboardEvent, type RefObject } from 'react';
import { useStore } from 'zustand';
import type { View } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { useShownAccounts } from '../state/overview.ts';
import type { ListModel } from './list-model.ts';
import { Row, ROW_HEIGHT, rowElementId } from './Row.tsx';
import { rowAt } from './stretch.ts';

interface Props {
  list: ListModel;
  view: View;
  ref: RefObject<HTMLDivElement | null>;
  onOpen: (takeFocus: boolean) => void;
}

const rowHeight = () => ROW_HEIGHT;

export function MessageList({ list, view, ref, onOpen }: Props) {
  const state = useStore(list.store);
  const { total, cursor, selected } = state;
  const manyAccounts = useShownAccounts().length > 1;
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => ref.current,
    estimateSize: rowHeight,
    overscan: 6,
  });
  const items = virtualizer.getVirtualItems();
  const { startIndex = 0, endIndex = 20 } = virtualizer.range ?? {};
  useEffect(() => list.show(startIndex, endIndex), [list, startIndex, endIndex]);

  const pendingShift = useRef(0);
  useLayoutEffect(() => {
    list.attach({
      shift: (rows) => (pendingShift.current += rows),
      reveal: (index) => virtualizer.scrollToIndex(index),
    });
    return () => list.attach(null);
  }, [list, virtualizer]);
  useLayoutEffect(() => {
    if (pendingShift.current) ref.current?.scrollBy(0, pendingShift.current * ROW_HEIGHT);
    pendingShift.current = 0;
  });

  function handleKey(event: KeyboardEvent) {
    const here = cursor?.index ?? 0;
    const page = Math.max(1, endIndex - startIndex - 1);
    const targets: Record<string, number | undefined> = {
      ArrowDown: here + 1,
      ArrowUp: here - 1,
      PageDown: here + page,
      PageUp: here - page,
      Home: 0,
      End: total - 1,
    };
    const target = targets[event.key];
    if (target !== undefined) void (event.shiftKey ? list.selectThrough(target) : list.moveTo(target));
    else if (event.key === ' ') list.toggle();
    else if (event.key === 'Escape') list.clearSelection();
    else if (event.key === 'Enter') onOpen(true);
    else return;
    event.preventDefault();
  }

  const cursorDrawn =
    cursor && rowAt(state, cursor.index) && items.some(({ index }) => index === cursor.index);
  return (
    <div
      ref={ref}
      className="messages"
      role="grid"
      tabIndex={0}
      aria-label={t('list.label')}
      aria-multiselectable
      aria-rowcount={total}
      aria-busy={state.answered === null}
      aria-activedescendant={cursorDrawn ? rowElementId(cursor.row) : undefined}
      data-selecting={selected.size > 0}
      onKeyDown={handleKey}
      onClick={(event) => {
        const plain = !event.shiftKey && !event.ctrlKey && !event.metaKey;
        if (plain && event.target instanceof Element && event.target.closest('.row-content')) onOpen(false);
      }}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index }) => {
          const row = rowAt(state, index);
          return (
            row && (
              <Row
                key={row.id}
                list={list}
                row={row}
                index={index}
                view={view}
                showAccount={manyAccounts}
                current={row.id === cursor?.row.id}
                selected={selected.has(row.id)}
              />
            )
          );
        })}
      </div>
    </div>
  );
}
