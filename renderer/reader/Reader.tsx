import { ArrowLeft, CircleCheck, ListChecks, OctagonAlert } from 'lucide-react';
import { useLayoutEffect, type RefObject } from 'react';
import { useStore } from 'zustand';
import { t } from '../../shared/text/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { KeyHint } from '../controls/marks.tsx';
import { subjectOf } from '../format.ts';
import type { ListModel } from '../review/list-model.ts';
import { Message } from './Message.tsx';

interface Props {
  list: ListModel;
  /** The scrolling part, which outlives each message so that it keeps the focus. */
  ref: RefObject<HTMLElement | null>;
  onBack: () => void;
}

export function Reader({ list, ref, onBack }: Props) {
  const row = useStore(list.store, ({ cursor }) => cursor?.row);
  const count = useStore(list.store, ({ selected }) => selected.size);
  useLayoutEffect(() => void ref.current?.scrollTo(0, 0), [ref, row?.id]);
  return (
    <section
      className="reader"
      aria-label={t('reader.label')}
      onKeyDown={(event) => event.key === 'Escape' && onBack()}
    >
      <div className="reader-bar">
        <span className="only-one-pane">
          <IconButton icon={ArrowLeft} label={t('common.back')} onClick={onBack} />
        </span>
        <Button
          className="tone-spam"
          icon={OctagonAlert}
          aria-keyshortcuts="!"
          onClick={() => void list.decide('spam')}
        >
          {t('reader.spam')}
          <KeyHint command="markSpam" />
        </Button>
        <Button
          className="tone-good"
          icon={CircleCheck}
          aria-keyshortcuts="g"
          onClick={() => void list.decide('good')}
        >
          {t('reader.good')}
          <KeyHint command="markGood" />
        </Button>
      </div>
      {count > 0 && (
        <div className="selection" role="status">
          <ListChecks />
          <strong>{t('list.selected', { count })}</strong>
          <Button look="link" onClick={() => void list.selectAll()}>
            {t('menu.selectAll')}
          </Button>
          <Button look="link" onClick={() => list.clearSelection()}>
            {t('list.clearSelection')}
          </Button>
        </div>
      )}
      <article ref={ref} className="message" tabIndex={0} aria-label={row && subjectOf(row)}>
        {row && <Message key={row.id} row={row} />}
      </article>
    </section>
  );
}
