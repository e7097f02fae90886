import { useEffect, useState } from 'react';
import type { AccountStatus } from '../../shared/accounts.ts';
import { t } from '../../shared/text/index.ts';
import { formatAgo } from '../format.ts';

const TICK_MS = 30_000;

/** What an account is doing, or else when it last synced. */
export function SyncStatus({ account: { progress, activity, lastSyncAt } }: { account: AccountStatus }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);

  if (progress) return t('sidebar.syncing', progress);
  if (lastSyncAt !== null) return t('sidebar.synced', { when: formatAgo(lastSyncAt, now) });
  return activity === 'connecting' || activity === 'syncing'
    ? t('sidebar.connecting')
    : t('sidebar.neverSynced');
}
