import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useStore } from 'zustand';
import type { Label } from '../../shared/mail.ts';
import type { ListQuery } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { ErrorCallout } from '../controls/Callout.tsx';
import { Reader } from '../reader/Reader.tsx';
import { onUndo } from '../state/actions.ts';
import { carriedFor, useCarriedState, useCarrying } from '../state/carried.ts';
import { useCommands } from '../state/commands.ts';
import { showToast } from '../state/overlays.ts';
import { onRefresh } from '../state/requests.ts';
import { isOpenTicked, isSettled } from './desk.ts';
import { EmptyList } from './EmptyList.tsx';
import { type Bookmark, ListModel } from './list-model.ts';
import { ListHeader } from './ListHeader.tsx';
import { ListNotes } from './ListNotes.tsx';
import { MessageList } from './MessageList.tsx';

export function Review(query: ListQuery) {
  const [list] = useState(() => {
    const bookmark = carriedFor<Bookmark>('list');
    return bookmark ? ListModel.at(bookmark) : new ListModel(query);
  });
  useCarrying('list', () => list.bookmark);
  const [search, setSearch] = useCarriedState('search', query.search ?? '');
  /** Where there is room for only one pane, whether that is the message. */
  const [reading, setReading] = useCarriedState('reading', false);
  const grid = useRef<HTMLDivElement>(null);
  const message = useRef<HTMLElement>(null);
  const answered = useStore(list.store, (state) => state.answered);
  const empty = useStore(list.store, (desk) => desk.list.total === 0) && answered !== null;
  const error = useStore(list.store, (state) => state.error);
  const partial = useStore(list.store, (state) => state.list.partial ?? false);
  /** A search can wait for the index, and until it is answered the old rows stay. */
  const waiting = !error && (answered ?? '') !== search.trim();

  useEffect(() => onRefresh(() => list.refresh()), [list]);
  useEffect(() => onUndo((undoing) => void list.followUndo(undoing)), [list]);

  const focusList = () => grid.current?.focus();
  /** Moves the focus along with the cursor, so that a screen reader speaks the row. */
  function step(by: number) {
    list.moveBy(by);
    focusList();
  }
  /** With some messages ticked and another one open, a key could mean either, so it decides neither. */
  function decide(label: Label) {
    const { desk } = list;
    if (!desk.ticks.size || isOpenTicked(desk)) void list.decide(label);
    else if (isSettled(desk)) showToast({ text: t('list.openNotSelected') });
  }
  useCommands({
    next: () => step(1),
    previous: () => step(-1),
    select: () => list.toggle(),
    selectAll: () => void list.tickAll(),
    markSpam: () => decide('spam'),
    markGood: () => decide('good'),
  });

  function changeSearch(text: string) {
    setSearch(text);
    list.search(text);
  }

  function enterReader(takeFocus: boolean) {
    flushSync(() => setReading(true));
    if (takeFocus || !grid.current?.checkVisibility()) message.current?.focus();
  }

  function leaveReader() {
    flushSync(() => setReading(false));
    focusList();
  }

  return (
    <div className="review" data-pane={reading && !empty ? 'reader' : 'list'} data-waiting={waiting}>
      <div className="list-pane">
        <ListHeader
          query={query}
          search={search}
          waiting={waiting || partial}
          onSearch={changeSearch}
          onLeaveSearch={focusList}
          onEnterSearch={leaveReader}
        />
        <ListNotes query={query} list={list} searching={Boolean(search.trim() || answered)} />
        <ErrorCallout error={error} />
        {empty ? (
          <EmptyList query={query} search={answered} onClearSearch={() => changeSearch('')} />
        ) : (
          <MessageList list={list} view={answered ? null : query.view} ref={grid} onOpen={enterReader} />
        )}
      </div>
      {!empty && <Reader list={list} ref={message} onBack={leaveReader} />}
    </div>
  );
}
