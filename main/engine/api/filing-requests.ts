import type { KindRequests } from '../../../shared/kinds.ts';
import type { SubscriptionRequests } from '../../../shared/subscriptions.ts';
import type { Store } from '../../store/store.ts';
import { kindChanges, kindQuestions } from './actions/kinds.ts';
import { type Means, subscriptionChanges } from './actions/subscriptions.ts';
import { answering } from './handlers.ts';
import { subscriptionQuestions } from './review/subscriptions.ts';

export type FilingRequests = KindRequests & SubscriptionRequests;

/** Kinds and subscriptions. */
export function filingRequests(store: Store, means: Means, afterChange: () => void): FilingRequests {
  return {
    ...answering<Pick<FilingRequests, keyof ReturnType<typeof questionsOf>>>(questionsOf(store)),
    ...answering<Omit<FilingRequests, keyof ReturnType<typeof questionsOf>>>(
      { ...kindChanges(store), ...subscriptionChanges(store, means) },
      afterChange,
    ),
  };
}

const questionsOf = (store: Store) => ({ ...kindQuestions(store), ...subscriptionQuestions(store) });
