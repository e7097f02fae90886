import { ArrowLeft, CircleCheck, ListChecks, OctagonAlert } from 'lucide-react';
import { useLayoutEffect, type RefObject } from 'react';
import { useStore } from 'zustand';
import type { Label } from '../../shared/mail.ts';
import { t } from '../../shared/text/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { KeyHint } from '../controls/marks.tsx';
import { subjectOf } from '../format.ts';
import { isOpenTicked } from '../review/desk.ts';
import type { ListModel } from '../review/list-model.ts';
import { Message } from './Message.tsx';

interface Props {
  list: ListModel;
  /** The scrolling part, which outlives each message so that it keeps the focus. */
  ref: RefObject<HTMLElement | null>;
  onBack: () => void;
}

/** The ticks. They have buttons of their own while the open message is not one of them. */
function Selection({ list, count, apart }: { list: ListModel; count: number; apart: boolean }) {
  const decision = (label: Label) => (
    <Button className={`tone-${label}`} onClick={() => void list.decideTicks(label)}>
      {t(`list.selected-${label}`, { count })}
    </Button>
  );
  return (
    <div className="selection" role="status">
      <ListChecks />
      <strong>{t('list.selected', { count })}</strong>
      <Button look="link" onClick={() => void list.tickAll()}>
        {t('menu.selectAll')}
      </Button>
      <Button look="link" onClick={() => list.tick([])}>
        {t('list.clearSelection')}
      </Button>
      {apart && (
        <div className="buttons">
          {decision('spam')}
          {decision('good')}
        </div>
      )}
    </div>
  );
}

export function Reader({ list, ref, onBack }: Props) {
  const open = useStore(list.store, (desk) => desk.open);
  const count = useStore(list.store, ({ ticks }) => ticks.size);
  const apart = useStore(list.store, (desk) => !isOpenTicked(desk)) && count > 0;
  const [id, shown] = [open?.row.id, open?.shown];
  const gone = open?.standing === 'gone';
  useLayoutEffect(() => void ref.current?.scrollTo(0, 0), [ref, id]);
  useLayoutEffect(() => {
    if (id === undefined || shown) return;
    const frame = requestAnimationFrame(() => list.send({ type: 'drawn', id }));
    return () => cancelAnimationFrame(frame);
  }, [list, id, shown]);
  return (
    <section
      className="reader"
      aria-label={t('reader.label')}
      onKeyDown={(event) => event.key === 'Escape' && onBack()}
    >
      <div className="reader-bar" data-apart={apart}>
        <span className="only-one-pane">
          <IconButton icon={ArrowLeft} label={t('common.back')} onClick={onBack} />
        </span>
        <Button
          className="tone-spam"
          icon={OctagonAlert}
          aria-keyshortcuts="!"
          disabled={gone}
          onClick={() => void list.decide('spam')}
        >
          {t('reader.spam')}
          <KeyHint command="markSpam" />
        </Button>
        <Button
          className="tone-good"
          icon={CircleCheck}
          aria-keyshortcuts="g"
          disabled={gone}
          onClick={() => void list.decide('good')}
        >
          {t('reader.good')}
          <KeyHint command="markGood" />
        </Button>
      </div>
      {count > 0 && <Selection list={list} count={count} apart={apart} />}
      <article
        ref={ref}
        className="message"
        tabIndex={0}
        aria-label={open ? subjectOf(open.row) : undefined}
        aria-busy={!shown}
      >
        {open && <Message key={id} list={list} open={open} />}
      </article>
    </section>
  );
}
