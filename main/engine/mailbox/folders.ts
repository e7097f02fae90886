import type { FolderRole } from '../../../shared/accounts.ts';
import { folderMeanings, HELD_FOLDER } from '../../imap/folder-roles.ts';
import type { OpenFolder, RemoteFolder } from '../../imap/mail-server.ts';
import type { Folder } from '../../store/folders.ts';
import type { Store } from '../../store/store.ts';
import type { Pass } from '../context.ts';

const DEFAULT_PATHS = { inbox: 'INBOX', junk: 'Junk', held: HELD_FOLDER };

/** The folder with a role. One that the server lacks is created by the first move into it. */
export function folderFor(store: Store, accountId: number, role: keyof typeof DEFAULT_PATHS): Folder {
  const known = store.folders.withRole(accountId, role);
  if (known) return known;
  // The usual name is taken where the person has given that folder another role.
  const taken = store.folders.of(accountId).some(({ path, role }) => path === DEFAULT_PATHS.junk && role);
  const { id } = store.folders.ensure(
    accountId,
    role === 'junk' && taken ? 'Mailsift Junk' : DEFAULT_PATHS[role],
  );
  store.folders.update(id, { role });
  return store.folders.get(id);
}

/** Brings the stored folders and their roles into line with a listing. */
export function recordFolders(store: Store, accountId: number, listed: RemoteFolder[]): void {
  store.transaction(() => {
    const before = new Map(store.folders.of(accountId).map((folder) => [folder.path, folder]));
    const assigned = new Map<string, FolderRole>();
    for (const { path, assignedRole } of before.values()) if (assignedRole) assigned.set(path, assignedRole);
    const meanings = folderMeanings(listed, assigned);
    const holders = new Map<FolderRole | null, number>();

    for (const [path, { role, ambiguous, ordinary }] of meanings) {
      const folder = before.get(path) ?? store.folders.ensure(accountId, path);
      holders.set(role, folder.id);
      const same =
        folder.role === role &&
        folder.ambiguous === Number(ambiguous) &&
        folder.ordinary === Number(ordinary);
      if (!same || !folder.onServer)
        store.folders.update(folder.id, { role, ambiguous, ordinary, onServer: true });
    }
    for (const folder of before.values()) {
      if (meanings.has(folder.path)) continue;
      if (folder.onServer) {
        store.folders.unlink(folder.id);
        store.folders.update(folder.id, { onServer: false });
      }
      const successor = folder.role && holders.get(folder.role);
      if (!successor) continue;
      store.folders.merge(folder.id, successor);
      store.folders.update(folder.id, { role: null });
    }
  });
}

export async function refreshFolders({ store, account, server }: Pass): Promise<void> {
  recordFolders(store, account.id, await server.listFolders(false));
}

/**
 * Opens a folder and checks that its stored UIDs still mean something. If not, they are dropped, and all
 * that the folder holds now counts as old mail.
 */
export async function openFolder(
  { store, server }: Pass,
  folderId: number,
  mode: 'read' | 'write',
): Promise<OpenFolder & { renumbered: boolean }> {
  const { path, uidValidity } = store.folders.get(folderId);
  const state = await server.open(path, mode);
  const renumbered = state.uidValidity !== uidValidity;
  if (renumbered) {
    store.transaction(() => {
      store.folders.unlink(folderId);
      store.folders.update(folderId, { uidValidity: state.uidValidity, backlogBelow: state.uidNext });
    });
  }
  return { ...state, renumbered };
}
