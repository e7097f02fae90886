import { LoaderCircle, Search, Undo2 } from 'lucide-react';
import { useRef, type KeyboardEvent } from 'react';
import type { ListQuery } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { KeyHint } from '../controls/marks.tsx';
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
  query: { view, category },
  search,
  waiting,
  onSearch,
  onEnterSearch,
  onLeaveSearch,
}: Props) {
  const box = useRef<HTMLInputElement>(null);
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
        <h1>{view === 'category' ? category : t(`place.${view}`)}</h1>
        {view === 'found-spam' || view === 'found-good' ? (
          <Button look="link" onClick={() => goTo('summary')}>
            {t('summary.back')}
          </Button>
        ) : (
          <p className="hint">{t(`list.order-${view}`)}</p>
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
          value={search}
          onChange={(event) => onSearch(event.target.value)}
          onKeyDown={handleKey}
        />
        {!search && <KeyHint command="search" />}
        <span className="search-wait hint" role="status">
          {waiting && (
            <span className="with-icon awaited">
              <LoaderCircle className="spinning" />
              {t('list.searching')}
            </span>
          )}
        </span>
      </div>
    </header>
  );
}
