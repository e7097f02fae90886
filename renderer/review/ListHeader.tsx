import { LoaderCircle, Search, Undo2 } from 'lucide-react';
import { useRef, useState, type KeyboardEvent } from 'react';
import { isFoundView } from '../../shared/lists.ts';
import type { ListQuery } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { KeyHint } from '../controls/marks.tsx';
import { KindFilter } from '../kinds/KindFilter.tsx';
import { undo } from '../state/actions.ts';
import { useCommands } from '../state/commands.ts';
import { goTo } from '../state/navigation.ts';

interface Props {
  query: ListQuery;
  search: string;
  waiting: boolean;
  onSearch: (text: string) => void;
  onEnterSearch: () => void;
  onLeaveSearch: () => void;
}

export function ListHeader({
  query: { view, category, kind },
  search,
  waiting,
  onSearch,
  onEnterSearch,
  onLeaveSearch,
}: Props) {
  const box = useRef<HTMLInputElement>(null);
  /** What an input method shows while it composes is no word yet, and is not searched for. */
  const [composing, setComposing] = useState<string | null>(null);
  useCommands({
    search() {
      onEnterSearch();
      box.current?.focus();
      box.current?.select();
    },
  });

  function handleKey(event: KeyboardEvent) {
    // While an input method is composing, these keys choose among its candidates.
    if (event.nativeEvent.isComposing || !['Escape', 'Enter', 'ArrowDown'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape') onSearch('');
    onLeaveSearch();
  }

  return (
    <header className="list-header">
      <div className="list-title">
        <h1>{search.trim() ? t('list.results') : view === 'category' ? category : t(`place.${view}`)}</h1>
        {isFoundView(view) ? (
          <Button look="link" onClick={() => goTo('summary')}>
            {t('summary.back')}
          </Button>
        ) : (
          <p className="hint">{t(`list.order-${search.trim() ? 'inbox' : view}`)}</p>
        )}
      </div>
      <IconButton icon={Undo2} label={t('command.undo')} aria-keyshortcuts="z" onClick={() => void undo()} />
      <div className="search">
        <Search />
        <input
          ref={box}
          type="search"
          aria-label={t('list.search')}
          aria-keyshortcuts="/"
          placeholder={t('command.search')}
          maxLength={500}
          value={composing ?? search}
          onCompositionStart={() => setComposing(search)}
          onCompositionEnd={(event) => {
            setComposing(null);
            onSearch(event.currentTarget.value);
          }}
          onChange={(event) => (composing === null ? onSearch : setComposing)(event.target.value)}
          onKeyDown={handleKey}
        />
        {!(composing ?? search) && <KeyHint command="search" />}
        <span className="search-wait hint" role="status">
          {waiting && (
            <span className="with-icon awaited">
              <LoaderCircle className="spinning" />
              {t('list.searching')}
            </span>
          )}
        </span>
      </div>
      {view === 'inbox' && !search.trim() && <KindFilter shown={kind} />}
    </header>
  );
}
