import type { AccountStatus } from '../../../../shared/accounts.ts';
import type { Overview } from '../../../../shared/channels.ts';
import type { TaskStatus } from '../../../../shared/model.ts';
import { providerOfHost } from '../../../accounts/providers.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';
import { pressingInJunk } from '../../mailbox/away.ts';
import { openFlood } from '../../mailbox/floods.ts';
import type { Supervisor } from '../../mailbox/supervisor.ts';

export function accountStatuses(store: Store, supervisor: Supervisor, models: TaskStatus[]): AccountStatus[] {
  return store.accounts.all().map((account): AccountStatus => ({
    id: account.id,
    address: account.address,
    server: account.server,
    login: account.login,
    oauthProvider: providerOfHost(account.server.host)?.oauth ?? null,
    moving: account.moving === 1,
    autoRescue: account.autoRescue === 1,
    wantedInJunk: pressingInJunk(store, account),
    unsureFolder: store.away.tasks().includes(account.address),
    flood: openFlood(store, account.id),
    firstSyncDone: account.firstSyncDone === 1,
    summarySeen: account.summarySeen === 1,
    leavesOriginals: account.leavesOriginals === 1,
    lastSyncAt: account.lastSyncAt || null,
    heldBack: store.views.heldBack(account.id).length,
    waitingLessons: store.lessons.waiting(account.address).length,
    pendingMoves: store.messages.pendingMoveCount(account.id),
    model: models.find(({ task }) => task === account.address) ?? null,
    ...supervisor.stateOf(account.id),
  }));
}

export function overview({ store, home }: Context, supervisor: Supervisor, models: TaskStatus[]): Overview {
  return {
    sample: home === null,
    accounts: accountStatuses(store, supervisor, models),
    counts: store.accounts.all().map(({ id }) => store.views.counts(id)),
    settings: store.settings.get(),
  };
}
