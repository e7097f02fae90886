import { ChevronDown, ChevronUp, GraduationCap } from 'lucide-react';
import { useState } from 'react';
import type { Lesson } from '../../shared/lessons.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { ErrorCallout } from '../controls/Callout.tsx';
import { Pager } from '../controls/Pager.tsx';
import { Page, Placeholder } from '../controls/layout.tsx';
import { formatBriefly, formatDay, formatList, subjectOf } from '../format.ts';
import { announce, perform } from '../state/actions.ts';
import { useCarriedState } from '../state/carried.ts';
import { useAccountId } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';

const PAGE_SIZE = 25;

function titleOf({ cause, folder, spam, good, at }: Lesson): string {
  const values = { count: spam + good, folder: folder ?? '', day: formatDay(at) };
  return t(`lesson.${cause === 'found' && !folder ? 'found-elsewhere' : cause}`, values);
}

function Messages({ lesson: { id, spam, good } }: { lesson: Lesson }) {
  const [offset, setOffset] = useState(0);
  const { data = [], error } = useAnswer('lessonMessages', { id, offset, limit: PAGE_SIZE });
  const total = spam + good;
  return (
    <div className="lesson-messages">
      <ErrorCallout error={error} />
      <ul>
        {data.map(({ label, subject, fromAddress, receivedAt }, at) => (
          <li key={at}>
            <span className={`tag tone-${label}`}>{t(`verdict.${label}`)}</span>
            <p>
              <bdi>{subject === null ? t('lessons.textForgotten') : subjectOf({ subject })}</bdi>{' '}
              <span className="hint">{fromAddress}</span>
            </p>
            <time className="hint">{formatBriefly(receivedAt)}</time>
          </li>
        ))}
      </ul>
      {total > PAGE_SIZE && <Pager offset={offset} size={PAGE_SIZE} total={total} onChange={setOffset} />}
    </div>
  );
}

function LessonEntry({ lesson }: { lesson: Lesson }) {
  const { id, task, cause, state, spam, good } = lesson;
  const [open, setOpen] = useState(false);
  const title = titleOf(lesson);
  const answer = (learn: boolean, label: string) => (
    <Button
      aria-label={`${label}: ${title}`}
      onClick={() => void perform('answerLesson', { id, learn }).then(announce)}
    >
      {label}
    </Button>
  );
  const isRole = cause === 'role';
  const counts = [
    spam > 0 && t('lessons.spam', { count: spam }),
    good > 0 && t('lessons.good', { count: good }),
  ];
  return (
    <li>
      <div className="entry">
        <div className="entry-text">
          <p>{title}</p>
          <p className="hint">
            {formatList(counts.filter((text) => text !== false))} ·{' '}
            {task.includes('@') ? task : t('common.allAccounts')}
          </p>
        </div>
        {state === 'waiting' && <span className="tag tone-unsure">{t('lessons.waiting')}</span>}
        {state === 'forgotten' && (
          <span className="tag">{isRole ? t('lessons.kept') : t('lessons.forgotten')}</span>
        )}
        <Button
          look="quiet"
          icon={open ? ChevronUp : ChevronDown}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {t('lessons.open')}
        </Button>
        {(state === 'waiting' || state === 'forgotten') &&
          answer(
            true,
            isRole
              ? t('lessons.unlearn')
              : state === 'waiting'
                ? t('lessons.learn')
                : t('lessons.learnAgain'),
          )}
        {state !== 'forgotten' && answer(false, isRole ? t('lessons.keep') : t('lessons.forget'))}
      </div>
      {open && <Messages lesson={lesson} />}
    </li>
  );
}

export default function Lessons() {
  const [offset, setOffset] = useCarriedState('lessons offset', 0);
  const { data, error } = useAnswer('lessons', { accountId: useAccountId() });
  const lessons = data ?? [];
  return (
    <Page title={t('place.lessons')} lead={t('lessons.lead')}>
      <ErrorCallout error={error} />
      {data?.length === 0 && (
        <Placeholder icon={GraduationCap} title={t('lessons.emptyTitle')} lead={t('lessons.emptyBody')} />
      )}
      {lessons.length > 0 && (
        <ul className="card entries lessons">
          {lessons.slice(offset, offset + PAGE_SIZE).map((lesson) => (
            <LessonEntry key={lesson.id} lesson={lesson} />
          ))}
        </ul>
      )}
      {lessons.length > PAGE_SIZE && (
        <Pager offset={offset} size={PAGE_SIZE} total={lessons.length} onChange={setOffset} />
      )}
    </Page>
  );
}
