import { create } from 'zustand';
import type { Overview } from '../../shared/channels.ts';
import type { Kind } from '../../shared/kinds.ts';
import { isFoundView } from '../../shared/lists.ts';
import type { View } from '../../shared/views.ts';
import { carry } from './carried.ts';

export type Page = 'summary' | 'subscriptions' | 'activity' | 'lessons' | 'insights' | 'settings';

export interface Navigation {
  place: View | Page;
  /** The folder path, while the place is a category. */
  category?: string;
  /** What the Inbox is narrowed to, and a search that it opens with. */
  kind?: Kind;
  search?: string;
  accountId: number | null;
}

const STORAGE_KEY = 'navigation';
const START: Navigation = { place: 'unsure', accountId: null };

export const useNavigation = create<Navigation>(() => START);

/** Where the last page was closed, which unlike the saved view may be anywhere. */
let carried: Navigation | null = null;
let hasResumed = false;
carry(
  'navigation',
  () => (hasResumed ? useNavigation.getState() : carried),
  (navigation) => (carried = navigation),
);

export function goTo(place: Navigation['place'], more: Partial<Navigation> = {}): void {
  const { place: from, accountId } = useNavigation.getState();
  // The summary narrows its lists to one account, which must not go on hiding the others' mail.
  const narrowed = isFoundView(from);
  useNavigation.setState({
    place,
    category: undefined,
    kind: undefined,
    search: undefined,
    accountId: narrowed ? null : accountId,
    ...more,
  });
}

/** Returns to where the person left off, or to a first run that they have not finished. */
export function resumeNavigation({ sample, accounts }: Overview): void {
  const saved = sample ? null : localStorage.getItem(STORAGE_KEY);
  const navigation = saved ? (JSON.parse(saved) as Navigation) : START;
  const firstRun = !saved && accounts.some(({ summarySeen, moving }) => !summarySeen && !moving);
  useNavigation.setState(carried ?? (firstRun ? { ...START, place: 'summary' } : navigation), true);
  [carried, hasResumed] = [null, true];
}

/** Saves each visit to a lasting view, until the returned function is called. */
export function rememberNavigation(): () => void {
  return useNavigation.subscribe((navigation) => {
    if (['unsure', 'spam', 'rescue', 'inbox'].includes(navigation.place)) {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...navigation, search: undefined }));
    }
  });
}
