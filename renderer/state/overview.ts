import { createContext, use } from 'react';
import type { AccountStatus } from '../../shared/accounts.ts';
import type { Overview } from '../../shared/channels.ts';
import { useNavigation } from './navigation.ts';

export const OverviewContext = createContext<Overview | null>(null);

export function useOverview(): Overview {
  return use(OverviewContext)!;
}

/** The chosen account, or null for all. One that has since been removed counts as all. */
export function useAccountId(): number | null {
  const chosen = useNavigation((navigation) => navigation.accountId);
  return useOverview().accounts.some(({ id }) => id === chosen) ? chosen : null;
}

export function useShownAccounts(): AccountStatus[] {
  const accountId = useAccountId();
  return useOverview().accounts.filter(({ id }) => accountId === null || id === accountId);
}

export function isLearning({ model, firstSyncDone }: AccountStatus): boolean {
  return firstSyncDone && model !== null && model.spamNeeded + model.goodNeeded > 0;
}
