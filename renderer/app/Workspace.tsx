import { FlaskConical } from 'lucide-react';
import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Review } from '../review/Review.tsx';
import { forgetActions, perform, undo } from '../state/actions.ts';
import { useCommands } from '../state/commands.ts';
import { goTo, rememberNavigation, resumeNavigation, useNavigation, type Page } from '../state/navigation.ts';
import { dismissToast, openDialog } from '../state/overlays.ts';
import { useAccountId, useOverview } from '../state/overview.ts';
import { queries } from '../state/requests.ts';
import { AccountNotices } from './AccountNotices.tsx';
import { onDemand } from './on-demand.tsx';
import { Sidebar } from './Sidebar.tsx';

const PAGES = {
  summary: onDemand(() => import('../pages/Summary.tsx')),
  subscriptions: onDemand(() => import('../subscriptions/Subscriptions.tsx')),
  activity: onDemand(() => import('../pages/Activity.tsx')),
  lessons: onDemand(() => import('../pages/Lessons.tsx')),
  insights: onDemand(() => import('../pages/Insights.tsx')),
  settings: onDemand(() => import('../settings/Settings.tsx')),
};

const isPage = (place: string): place is Page => place in PAGES;

function Content() {
  const { place, category, kind, search } = useNavigation();
  const accountId = useAccountId();
  if (!isPage(place))
    return (
      <Review
        key={`${place} ${accountId} ${category} ${kind} ${search}`}
        view={place}
        accountId={accountId}
        category={category}
        kind={kind}
        search={search}
      />
    );
  const Shown = PAGES[place];
  return <Shown key={accountId} />;
}

function SampleBanner() {
  return (
    <aside className="sample-banner" aria-label={t('sample.title')}>
      <FlaskConical />
      <strong>{t('sample.title')}</strong>
      <span>{t('sample.explanation')}</span>
      <Button look="link" onClick={() => void perform('floodSample')}>
        {t('flood.try')}
      </Button>
      <Button look="link" onClick={() => void perform('closeSample')}>
        {t('sample.leave')}
      </Button>
    </aside>
  );
}

export function Workspace() {
  const overview = useOverview();
  const [resumed, setResumed] = useState(false);
  const resume = useEffectEvent(() => resumeNavigation(overview));
  useLayoutEffect(() => {
    resume();
    setResumed(true);
  }, []);
  useEffect(() => forgetActions, []);
  useEffect(() => {
    if (!overview.sample) return rememberNavigation();
    // The samples' ids mean other things among real mail, so nothing that holds one may outlive them.
    return () => {
      dismissToast();
      queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'overview' });
    };
  }, [overview.sample]);

  useCommands({
    undo: () => void undo(),
    help: () => openDialog({ kind: 'help' }),
    syncNow: () => void perform('retry', { accountId: null }),
    settings: () => goTo('settings'),
    showUnsure: () => goTo('unsure'),
    showSpam: () => goTo('spam'),
    showRescue: () => goTo('rescue'),
    showSubscriptions: () => goTo('subscriptions'),
    showInbox: () => goTo('inbox'),
  });

  if (!resumed) return null;
  return (
    <div className="workspace">
      {overview.sample && <SampleBanner />}
      <Sidebar />
      <main>
        <AccountNotices />

        <Content />
      </main>
    </div>
  );
}
