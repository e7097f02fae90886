import { CircleCheck, LifeBuoy, OctagonAlert, Plus } from 'lucide-react';
import type { AccountStatus } from '../../shared/accounts.ts';
import { countOf } from '../../shared/overview.ts';
import { t } from '../../shared/text/index.ts';
import { SyncStatus } from '../app/SyncStatus.tsx';
import { Button } from '../controls/Button.tsx';
import { Card, Page } from '../controls/layout.tsx';
import { formatList, formatNumber } from '../format.ts';
import { StillLearning } from '../review/ListNotes.tsx';
import { StartAtLogin } from '../settings/StartAtLogin.tsx';
import { perform, startMoving } from '../state/actions.ts';
import { goTo } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';
import { SubscriptionsFound } from '../subscriptions/SubscriptionsFound.tsx';

const FINDINGS = [
  { view: 'found-spam', countName: 'foundSpam', tone: 'spam', Icon: OctagonAlert },
  { view: 'found-good', countName: 'foundGood', tone: 'good', Icon: LifeBuoy },
] as const;

function Findings({ accountId }: { accountId: number }) {
  const overview = useOverview();
  return (
    <div className="findings">
      {FINDINGS.map(({ view, countName, tone, Icon }) => {
        const count = countOf(overview, countName, accountId);
        return (
          <div key={view} className={`finding tone-${tone}`} role="group" aria-label={t(`place.${view}`)}>
            <span className="emblem">
              <Icon />
            </span>
            <p>
              <strong>{formatNumber(count)}</strong> {t(`place.${view}`)}
            </p>
            {count > 0 && (
              <Button onClick={() => goTo(view, { accountId })}>{t('summary.lookThrough')}</Button>
            )}
          </div>
        );
      })}
      <SubscriptionsFound accountId={accountId} />
    </div>
  );
}

function AccountSummary({ account }: { account: AccountStatus }) {
  const { id, address, firstSyncDone, progress, problem } = account;
  return (
    <Card title={address} lead={<SyncStatus account={account} />}>
      {firstSyncDone && <Findings accountId={id} />}
      {!firstSyncDone && !problem && (
        <progress aria-label={t('summary.reading')} value={progress?.done} max={progress?.total} />
      )}
      <StillLearning account={account} />
    </Card>
  );
}

function MovingOffer({ accounts }: { accounts: AccountStatus[] }) {
  return (
    <div className="setting">
      <div>
        <strong>{t('account.moving')}</strong>
        <p className="hint">
          {t('summary.movingHint', { addresses: formatList(accounts.map(({ address }) => address)) })}
        </p>
      </div>
      {accounts.every(({ moving }) => moving) ? (
        <p className="with-icon toned tone-good" role="status">
          <CircleCheck />
          {t('summary.movingOn')}
        </p>
      ) : (
        <Button look="primary" onClick={() => void startMoving(accounts)}>
          {t('notice.turnOn')}
        </Button>
      )}
    </div>
  );
}

export default function Summary() {
  const overview = useOverview();
  const { accounts: all, sample } = overview;
  const accounts = all.filter(({ summarySeen }) => !summarySeen);
  const ready = accounts.filter(({ firstSyncDone }) => firstSyncDone);
  const reading = ready.length < accounts.length;

  const dealtWith = ready.filter(({ id }) =>
    FINDINGS.every(({ countName }) => !countOf(overview, countName, id)),
  );

  /** An account that is not closed here keeps its first look in the sidebar. */
  function finish(closed: AccountStatus[]) {
    for (const { id } of closed) void perform('updateAccount', { accountId: id, summarySeen: true });
    goTo('unsure', { accountId: null });
  }

  return (
    <Page
      title={reading ? t('summary.reading') : t('summary.title')}
      lead={reading ? t('summary.readingLead') : t('summary.lead')}
    >
      {accounts.map((account) => (
        <AccountSummary key={account.id} account={account} />
      ))}
      {ready.length > 0 && (
        <Card title={t('summary.fromNowOn')}>
          <MovingOffer accounts={ready} />
          {!sample && <StartAtLogin />}
        </Card>
      )}
      <div className="buttons end">
        {!sample && (
          <Button look="quiet" icon={Plus} onClick={() => openDialog({ kind: 'connect' })}>
            {t('summary.addAnother')}
          </Button>
        )}
        {dealtWith.length < ready.length && (
          <Button look="quiet" onClick={() => finish(ready)}>
            {t('summary.leaveTheRest')}
          </Button>
        )}
        <Button onClick={() => finish(dealtWith)}>{t('summary.finish')}</Button>
      </div>
    </Page>
  );
}
