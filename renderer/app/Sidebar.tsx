import {
  ChartColumn,
  CircleHelp,
  Folder,
  GraduationCap,
  History,
  Inbox,
  Keyboard,
  Layers,
  LifeBuoy,
  Newspaper,
  OctagonAlert,
  Plus,
  Settings,
  Sparkles,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf, ofAccount } from '../../shared/overview.ts';
import { t } from '../../shared/text/index.ts';
import { Address } from '../controls/Address.tsx';
import { IconButton } from '../controls/Button.tsx';
import { Logo } from '../controls/layout.tsx';
import { AccountBadge } from '../controls/marks.tsx';
import { formatNumber } from '../format.ts';
import { goTo, useNavigation, type Navigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { useAccountId, useOverview } from '../state/overview.ts';
import { SyncStatus } from './SyncStatus.tsx';

interface PlaceProps {
  place: Navigation['place'];
  category?: string;
  icon: LucideIcon;
  children?: ReactNode;
}

function PlaceLink({ place, category, icon: Icon, children }: PlaceProps) {
  const current = useNavigation((shown) => shown.place === place && shown.category === category);
  const name = place === 'category' ? category : t(`place.${place}`);
  return (
    <a
      className="side-item"
      href={`#${place}`}
      title={name}
      draggable={false}
      aria-current={current ? 'page' : undefined}
      onClick={(event) => {
        event.preventDefault();
        goTo(place, { category });
      }}
    >
      <Icon />
      <span className="side-name">{name}</span> {children}
    </a>
  );
}

function Count({ value, calls }: { value: number; calls?: boolean }) {
  return value > 0 && <span className={calls ? 'count calls' : 'count'}>{formatNumber(value)}</span>;
}

function Views() {
  const overview = useOverview();
  const accountId = useAccountId();
  const fresh = countOf(overview, 'freshSpam', accountId);
  const categories = new Map<string, number>();
  for (const [path, count] of ofAccount(overview.counts, accountId).flatMap((counts) =>
    Object.entries(counts.categories),
  )) {
    categories.set(path, (categories.get(path) ?? 0) + count);
  }
  return (
    <>
      <div className="side-group">
        {overview.accounts.some(({ summarySeen }) => !summarySeen) && (
          <PlaceLink place="summary" icon={Sparkles} />
        )}
        <PlaceLink place="unsure" icon={CircleHelp}>
          <Count value={countOf(overview, 'unsure', accountId)} calls />
        </PlaceLink>
        <PlaceLink place="spam" icon={OctagonAlert}>
          {fresh > 0 && <span className="side-note">{t('sidebar.fresh', { count: fresh })}</span>}{' '}
          <Count value={countOf(overview, 'spam', accountId)} />
        </PlaceLink>
        <PlaceLink place="rescue" icon={LifeBuoy}>
          <Count value={countOf(overview, 'rescue', accountId)} calls />
        </PlaceLink>
        <PlaceLink place="inbox" icon={Inbox}>
          <Count value={countOf(overview, 'inbox', accountId)} />
        </PlaceLink>
        <PlaceLink place="subscriptions" icon={Newspaper} />
      </div>
      {categories.size > 0 && (
        <div className="side-group" role="group" aria-label={t('sidebar.categories')}>
          <div className="side-heading">{t('sidebar.categories')}</div>
          {[...categories].map(([path, count]) => (
            <PlaceLink key={path} place="category" category={path} icon={Folder}>
              <Count value={count} />
            </PlaceLink>
          ))}
        </div>
      )}
    </>
  );
}

function Accounts() {
  const { accounts, sample } = useOverview();
  const chosen = useAccountId();
  const choice = (accountId: number | null, title: string) => ({
    className: 'side-item side-account',
    title,
    'aria-pressed': chosen === accountId || accounts.length === 1,
    onClick: () => useNavigation.setState({ accountId }),
  });
  return (
    <div className="side-group" role="group" aria-label={t('sidebar.accounts')}>
      <div className="side-heading">
        <span>{t('sidebar.accounts')}</span>
        {!sample && (
          <IconButton
            icon={Plus}
            label={t('sidebar.addAccount')}
            onClick={() => openDialog({ kind: 'connect' })}
          />
        )}
      </div>
      {accounts.length > 1 && (
        <button {...choice(null, t('common.allAccounts'))}>
          <Layers />
          <span className="side-name">{t('common.allAccounts')}</span>
        </button>
      )}
      {accounts.map((account) => (
        <button key={account.id} {...choice(account.id, account.address)}>
          <AccountBadge accountId={account.id} address={account.address} />
          <span className="side-name">
            <Address value={account.address} />{' '}
            <small>
              <SyncStatus account={account} />
            </small>
          </span>
          {account.problem && (
            <TriangleAlert
              className="side-warning"
              role="img"
              aria-label={t(`problem.${account.problem.code}`)}
            />
          )}
        </button>
      ))}
    </div>
  );
}

export function Sidebar() {
  return (
    <nav className="sidebar" aria-label={t('sidebar.label')}>
      <div className="brand">
        <Logo size={26} />
        <span className="side-name">Mailsift</span>
        <IconButton icon={Keyboard} label={t('command.help')} onClick={() => openDialog({ kind: 'help' })} />
      </div>
      <Views />
      <Accounts />
      <div className="side-group side-foot">
        <PlaceLink place="activity" icon={History} />
        <PlaceLink place="lessons" icon={GraduationCap} />
        <PlaceLink place="insights" icon={ChartColumn} />
        <PlaceLink place="settings" icon={Settings} />
      </div>
    </nav>
  );
}
