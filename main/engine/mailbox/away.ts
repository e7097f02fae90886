import type { AccountStatus } from '../../../shared/accounts.ts';
import type { Account } from '../../store/accounts.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { goesToUnsureFolder, isSurelyWanted } from '../policy/away.ts';
import { clock, MINUTE } from '../time.ts';
import type { PlannedMove } from './sorting.ts';

/** Older mail in Junk is no more pressing than the rest of Rescue. */
const PRESSING_FOR = 60 * MINUTE;

function wantedInJunk(store: Store, account: Account, since: number): Message[] {
  const junk = store.folders.withRole(account.id, 'junk');
  if (!junk) return [];
  return (['good', 'unsure'] as const)
    .flatMap((verdict) => store.messages.untouched(junk.id, verdict, since))
    .filter((message) => isSurelyWanted(message, () => store.contents.openingOf(message.contentId)));
}

const rescuesUnasked = ({ moving, autoRescue }: Account) => moving && autoRescue;

export function plannedRescues(store: Store, account: Account, since: number): PlannedMove[] {
  const wanted = rescuesUnasked(account) ? wantedInJunk(store, account, since) : [];
  return wanted.map((message) => ({ message, cause: 'rescued', to: 'inbox' }));
}

/** Surely wanted mail that has just come to Junk, and that only the person can take out. */
export function pressingInJunk(store: Store, account: Account): AccountStatus['wantedInJunk'] {
  const wanted = rescuesUnasked(account) ? [] : wantedInJunk(store, account, clock.now() - PRESSING_FOR);
  return wanted.map(({ id, fromAddress }) => ({ id, fromAddress }));
}

/** New unsure mail goes to its folder, where the account has chosen that. It comes back once it is found good. */
export function plannedUnsureMoves(store: Store, account: Account, since: number): PlannedMove[] {
  const isChosen = store.away.tasks().includes(account.address);
  const [inbox, folder] = (['inbox', 'unsure'] as const).map((role) =>
    store.folders.withRole(account.id, role),
  );
  const going =
    isChosen && inbox ? store.messages.untouched(inbox.id, 'unsure', since).filter(goesToUnsureFolder) : [];
  const returning = folder
    ? store.away.placedIn(folder.id).filter(({ verdict }) => verdict === 'good' || !isChosen)
    : [];
  return [
    ...going.map((message) => ({ message, cause: 'unsure', to: 'unsure' }) as const),
    ...returning.map((message) => ({ message, cause: 'settled', to: 'inbox' }) as const),
  ];
}
