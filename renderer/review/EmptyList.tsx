import { CheckCheck, CirclePause, CloudOff, GraduationCap, Inbox, MailSearch, SearchX } from 'lucide-react';
import { countOf } from '../../shared/overview.ts';
import type { ListQuery } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Placeholder } from '../controls/layout.tsx';
import { goTo } from '../state/navigation.ts';
import { isLearning, useOverview, useShownAccounts } from '../state/overview.ts';

interface Props {
  query: ListQuery;
  search: string;
  onClearSearch: () => void;
}

/** The views of a daily review, most pressing first. */
const ROUND = [
  { view: 'rescue', count: 'rescue', label: 'command.showRescue' },
  { view: 'unsure', count: 'unsure', label: 'command.showUnsure' },
  { view: 'spam', count: 'freshSpam', label: 'empty.checkSpam' },
] as const;

function NextStep({ query }: Pick<Props, 'query'>) {
  const overview = useOverview();
  const next = ROUND.find(
    ({ view, count }) => view !== query.view && countOf(overview, count, query.accountId),
  );
  return next && <Button onClick={() => goTo(next.view)}>{t(next.label)}</Button>;
}

/** An empty list means "all reviewed" only when every account is really being sorted. */
export function EmptyList({ query, search, onClearSearch }: Props) {
  const { view } = query;
  const accounts = useShownAccounts();
  const problems = accounts.flatMap(({ problem }) => problem ?? []);

  if (search) {
    return (
      <Placeholder icon={SearchX} title={t('empty.searchTitle')} lead={t('empty.searchBody', { search })}>
        <Button onClick={onClearSearch}>{t('empty.clearSearch')}</Button>
      </Placeholder>
    );
  }
  if (problems.some(({ code }) => code !== 'offline')) {
    return (
      <Placeholder
        icon={CirclePause}
        tone="unsure"
        title={t('empty.stoppedTitle')}
        lead={t('empty.stoppedBody')}
      />
    );
  }
  if (problems.length)
    return (
      <Placeholder
        icon={CloudOff}
        tone="unsure"
        title={t('empty.offlineTitle')}
        lead={t('empty.offlineBody')}
      />
    );
  if (accounts.some(({ firstSyncDone }) => !firstSyncDone)) {
    return <Placeholder icon={MailSearch} title={t('summary.reading')} lead={t('empty.readingBody')} />;
  }
  if (view === 'inbox' || view === 'category')
    return <Placeholder icon={Inbox} title={t('empty.noMailTitle')} lead={t('empty.noMailBody')} />;
  if (accounts.some(isLearning)) {
    return (
      <Placeholder icon={GraduationCap} title={t('empty.learningTitle')} lead={t('empty.learningBody')}>
        <Button onClick={() => goTo('inbox')}>{t('command.showInbox')}</Button>
      </Placeholder>
    );
  }
  return (
    <Placeholder
      icon={CheckCheck}
      tone="good"
      title={t('empty.reviewedTitle')}
      lead={t('empty.reviewedBody')}
    >
      <NextStep query={query} />
    </Placeholder>
  );
}
