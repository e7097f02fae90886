import type { Secret } from '../../../../shared/accounts.ts';
import type { EngineRequests } from '../../../../shared/channels.ts';
import { Problem } from '../../../../shared/problem.ts';
import { parseAddress } from '../../../accounts/address.ts';
import type { Credentials } from '../../../accounts/credentials.ts';
import type { Folder } from '../../../store/folders.ts';
import type { Context, Identity } from '../../context.ts';
import { changingFolders } from '../../learner/folder-meanings.ts';
import { withAccountLock } from '../../mailbox/account-lock.ts';
import { folderFor, junkCandidates } from '../../mailbox/folders.ts';
import type { Supervisor } from '../../mailbox/supervisor.ts';
import type { Handlers } from '../handlers.ts';

type AccountRequests = Pick<
  EngineRequests,
  'discover' | 'removeAccount' | 'folders' | 'assignFolder' | 'setCategory'
>;

/** An address in the form that names its account and its learning task. */
export function accountAddress(typed: string): string {
  const { localPart, domain } = parseAddress(typed);
  return `${localPart.toLowerCase()}@${domain}`;
}

/** Logs in and opens the Inbox, which some servers refuse only after the login. Gives the folders. */
export async function checkLogin({ connect }: Context, identity: Identity, secret?: Secret) {
  const server = await connect(identity, secret);
  try {
    const inbox = await server.open('INBOX', 'read');
    return { inbox, folders: await server.listFolders(false), can: server.can };
  } finally {
    await server.close();
  }
}

export function accountRequests(
  context: Context,
  supervisor: Supervisor,
  credentials: Credentials | null,
): Handlers<AccountRequests> {
  const { store, home, model } = context;

  function folderAt(accountId: number, path: string): Folder {
    const folder = store.folders.of(accountId).find((known) => known.path === path && known.onServer);
    if (!folder)
      throw new Problem('not-found/folder', { address: store.accounts.get(accountId).address, path });
    if (folder.role === 'inbox') throw new Problem('bad-input/inbox-use');
    return folder;
  }

  return {
    async discover({ address }) {
      const { discover } = await import('../../../accounts/discovery.ts');
      return discover(address, store.settings.get().oauthClients);
    },

    async removeAccount({ accountId }) {
      const account = store.accounts.get(accountId);
      await supervisor.drop(accountId);
      await credentials?.forget(account);
      await withAccountLock(home, accountId, undefined, () => {
        store.durably(() => {
          store.accounts.remove(account);
          store.upkeep.removeOrphans();
          store.search.clear();
          store.examples.newGeneration();
          store.verdicts.markAllStale();
        });
        return context.bulk.scrub();
      });
      // Learning anew from what remains is the one sure way to end its influence, and deletes the old model.
      await model.learn();
    },

    folders({ accountId }) {
      const asked = new Set(junkCandidates(store, accountId).map(({ id }) => id));
      return store.folders
        .of(accountId)
        .filter(({ onServer }) => onServer)
        .map(({ id, path, role, category, sampledBelow }) => ({
          path,
          role,
          ambiguous: asked.has(id),
          category,
          examples: category && sampledBelow > 0 ? store.examples.countInCategory(id) : null,
        }));
    },

    assignFolder({ accountId, role, path }) {
      // Naming the Junk that Mailsift would make is the way to ask for a new one.
      const unmade =
        role === 'junk' && junkCandidates(store, accountId).length > 0 && folderFor(store, accountId, role);
      const chosen =
        unmade && unmade.path === path ? unmade : path === null ? null : folderAt(accountId, path);
      changingFolders(store, accountId, () => {
        for (const folder of store.folders.of(accountId)) {
          if (folder.assignedRole === role)
            store.folders.update(folder.id, { assignedRole: null, role: folder.onServer ? null : undefined });
          if (chosen && folder.role === role && folder.onServer)
            store.folders.update(folder.id, { role: null });
        }
        if (chosen)
          store.folders.update(chosen.id, {
            assignedRole: role,
            role,
            ambiguous: false,
            category: null,
            sampledBelow: 0,
          });
        // A Junk folder that has not been read yet teaches as it would have at the first sync.
        if (role === 'junk' && chosen?.onServer && chosen.storedBelow === 0)
          store.accounts.update(accountId, { firstSyncDone: false });
      });
      supervisor.retry(accountId);
    },

    setCategory({ accountId, path, mode }) {
      const folder = folderAt(accountId, path);
      if (mode && !folder.ordinary) throw new Problem('bad-input/folder-in-use', { path });
      changingFolders(store, accountId, () => {
        store.folders.update(folder.id, { category: mode, sampledBelow: folder.category ? undefined : 0 });
        if (mode) return;
        store.examples.trimCategory(folder.id, 0);
        store.verdicts.clearCategory(accountId, path);
      });
      supervisor.retry(accountId);
    },
  };
}
