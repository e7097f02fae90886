import { Eye, GraduationCap, Sparkles } from 'lucide-react';
import { useStore } from 'zustand';
import type { AccountStatus } from '../../shared/accounts.ts';
import { isFoundView } from '../../shared/lists.ts';
import type { TaskStatus } from '../../shared/model.ts';
import { countOf } from '../../shared/overview.ts';
import type { ListQuery } from '../../shared/review.ts';
import { senderSoughtBy } from '../../shared/subscriptions.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { formatList } from '../format.ts';
import { FilingNotes } from '../kinds/FilingNotes.tsx';
import { perform, startMoving } from '../state/actions.ts';
import { isLearning, useOverview, useShownAccounts } from '../state/overview.ts';
import { AcceptFound } from './AcceptFound.tsx';
import type { ListModel } from './list-model.ts';

function FreshSpam({ accountId, list }: { accountId: number | null; list: ListModel }) {
  const count = countOf(useOverview(), 'freshSpam', accountId);
  if (!count) return null;
  const buttons = (
    <>
      <Button look="link" repeats onClick={() => void list.moveToFresh()}>
        {t('list.nextFresh')}
      </Button>
      <Button look="link" onClick={() => void perform('markSpamReviewed', { accountId })}>
        {t('list.markReviewed')}
      </Button>
    </>
  );
  return (
    <Callout icon={Sparkles} actions={buttons}>
      {t('list.freshSince', { count })}
    </Callout>
  );
}

function ReviewOnly({ accounts }: { accounts: AccountStatus[] }) {
  const waiting = accounts.filter(({ moving, firstSyncDone }) => !moving && firstSyncDone);
  // An account that is still learning could move nothing anyway, and has its own note.
  if (waiting.every(isLearning)) return null;
  const button = (
    <Button look="link" onClick={() => void startMoving(waiting)}>
      {t('notice.turnOn')}
    </Button>
  );
  return (
    <Callout icon={Eye} actions={button}>
      {waiting.length === accounts.length
        ? t('notice.reviewOnly')
        : t('notice.reviewOnlySome', { addresses: formatList(waiting.map(({ address }) => address)) })}
    </Callout>
  );
}

function describeNeeds({ spamNeeded, goodNeeded }: TaskStatus): string {
  const spam = spamNeeded ? [t('notice.needsSpam', { count: spamNeeded })] : [];
  const good = goodNeeded ? [t('notice.needsGood', { count: goodNeeded })] : [];
  return formatList([...spam, ...good]);
}

export function StillLearning({ account }: { account: AccountStatus }) {
  if (!account.model || !isLearning(account)) return null;
  return (
    <Callout icon={GraduationCap}>
      {t('notice.learning', { address: account.address, needs: describeNeeds(account.model) })}
    </Callout>
  );
}

/** What stands above a list: its one-step action, and whatever keeps Mailsift from sorting by itself. */
export function ListNotes({
  query,
  list,
  searching,
}: {
  query: ListQuery;
  list: ListModel;
  searching: boolean;
}) {
  const { view, accountId, kind, category } = query;
  const accounts = useShownAccounts();
  const isOfSender = useStore(list.store, ({ answered }) => Boolean(senderSoughtBy(answered ?? '')));
  // These actions cover the whole view, so they are not offered while a search hides part of it.
  if (searching)
    return <p className="list-notes hint">{t(isOfSender ? 'sender.scope' : 'list.searchScope')}</p>;
  if ((kind && kind !== 'personal') || category !== undefined) return <FilingNotes query={query} />;
  const learner = accounts.find(isLearning);
  return (
    <div className="list-notes">
      {isFoundView(view) ? (
        <AcceptFound view={view} accountId={accountId} list={list} />
      ) : (
        <ReviewOnly accounts={accounts} />
      )}
      {view === 'spam' && <FreshSpam accountId={accountId} list={list} />}
      {learner && <StillLearning account={learner} />}
    </div>
  );
}
