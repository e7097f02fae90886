import { type FolderRole, HELD_FOLDER, UNSURE_FOLDER } from '../../../shared/accounts.ts';
import { folderMeanings } from '../../imap/folder-roles.ts';
import type { OpenFolder, RemoteFolder } from '../../imap/mail-server.ts';
import { type Folder, isFollowed } from '../../store/folders.ts';
import type { Store } from '../../store/store.ts';
import type { Pass } from '../context.ts';
import { changingFolders } from '../learner/folder-meanings.ts';
import { pathFor } from '../policy/folders.ts';

const DEFAULT_PATHS = { inbox: 'INBOX', junk: 'Junk', held: HELD_FOLDER, unsure: UNSURE_FOLDER };

export type MadeRole = keyof typeof DEFAULT_PATHS;

/** The name that the folder with a role has, or would be given. */
export const pathWithRole = (store: Store, accountId: number, role: MadeRole): string =>
  store.folders.withRole(accountId, role)?.path ?? pathFor(DEFAULT_PATHS[role], store.folders.of(accountId));

/** The folder with a role. One that the server lacks is created by the first move into it. */
export function folderFor(store: Store, accountId: number, role: MadeRole): Folder {
  const known = store.folders.withRole(accountId, role);
  if (known) return known;
  const { id } = store.folders.ensure(accountId, pathWithRole(store, accountId, role));
  store.folders.update(id, { role });
  return store.folders.get(id);
}

/** The folders that may be Junk, while none is for certain and the person has not asked for a new one. */
export function junkCandidates(store: Store, accountId: number): Folder[] {
  const folders = store.folders.of(accountId);
  if (folders.some(({ assignedRole }) => assignedRole === 'junk')) return [];
  return folders.filter(({ ambiguous, onServer }) => ambiguous && onServer);
}

const hasUse = ({ role, category }: Folder) => role !== null || category !== null;

/** A folder that another client has renamed keeps its numbering, and with that its use. */
function followRenames(store: Store, accountId: number, listed: RemoteFolder[]): void {
  const known = store.folders.of(accountId);
  const fresh = listed.filter(({ path }) => !known.some((folder) => folder.path === path && folder.onServer));
  const meanings = folderMeanings(listed, new Map());
  const roles = new Set([...meanings.values()].map(({ role }) => role));
  for (const folder of known.filter(
    ({ path, onServer }) => onServer && !listed.some((other) => other.path === path),
  )) {
    const [validity, uidNext] = isFollowed(folder)
      ? [folder.uidValidity, folder.storedBelow]
      : [folder.statusValidity || folder.uidValidity, folder.statusUidNext];
    const matches = fresh.filter(
      ({ status }) => status?.uidValidity === validity && status.uidNext >= uidNext,
    );
    if (matches.length !== 1) continue;
    const [{ path }] = fresh.splice(fresh.indexOf(matches[0]), 1);
    // The new name may be that of a folder which is long gone.
    const namesake = known.find((other) => other.path === path);
    if (namesake) store.folders.update(namesake.id, { path: folder.path + String(namesake.id) });
    store.folders.update(folder.id, { path, assignedRole: roles.has(folder.role) ? undefined : folder.role });
    if (meanings.get(path)?.ordinary) store.kinds.moveFilings(accountId, folder.path, path);
    if (folder.category) store.verdicts.renameCategory(accountId, folder.path, path);
  }
}

/** Applies the choices that came in an export, where the person has made none here. */
function applyCarriedChoices(store: Store, accountId: number, listed: RemoteFolder[]): void {
  for (const { path, assignedRole, category } of store.folders.takeCarried(
    store.accounts.get(accountId).address,
  )) {
    if (!listed.some((folder) => folder.path === path)) continue;
    const folder = store.folders.ensure(accountId, path);
    const isTaken =
      assignedRole && store.folders.of(accountId).some((other) => other.assignedRole === assignedRole);
    if (!isTaken && !folder.assignedRole && !folder.category)
      store.folders.update(folder.id, { assignedRole, category, sampledBelow: 0 });
  }
}

/** Brings the stored folders and their roles into line with a listing. */
export function recordFolders(store: Store, accountId: number, listed: RemoteFolder[]): void {
  changingFolders(store, accountId, () => {
    followRenames(store, accountId, listed);
    applyCarriedChoices(store, accountId, listed);
    const before = new Map(store.folders.of(accountId).map((folder) => [folder.path, folder]));
    const assigned = new Map<string, FolderRole>();
    for (const { path, assignedRole } of before.values()) if (assignedRole) assigned.set(path, assignedRole);
    const meanings = folderMeanings(listed, assigned);
    const unassigned = folderMeanings(listed, new Map());
    const holders = new Map<FolderRole | null, number>();

    for (const [path, { role, ambiguous, ordinary }] of meanings) {
      const folder = before.get(path) ?? store.folders.ensure(accountId, path);
      holders.set(role, folder.id);
      const foundRole = unassigned.get(path)?.role ?? null;
      const same =
        folder.foundRole === foundRole &&
        folder.role === role &&
        folder.ambiguous === Number(ambiguous) &&
        folder.ordinary === Number(ordinary);
      if (!same || !folder.onServer)
        store.folders.update(folder.id, { role, foundRole, ambiguous, ordinary, onServer: true });
    }
    for (const folder of before.values()) {
      if (meanings.has(folder.path)) continue;
      if (folder.onServer) {
        store.folders.unlink(folder.id);
        store.folders.update(folder.id, { onServer: false });
      }
      // A server may put a new folder within the Inbox, under a longer path than was asked for.
      const namesake = listed.find(({ name, topLevel }) => topLevel && name === folder.path);
      if (namesake) store.kinds.moveFilings(accountId, folder.path, namesake.path);
      const successor = folder.role
        ? holders.get(folder.role)
        : namesake && store.folders.ensure(accountId, namesake.path).id;
      if (!successor) continue;
      store.folders.merge(folder.id, successor);
      store.folders.update(folder.id, { role: null });
    }
  });
}

export async function refreshFolders({ store, account, server }: Pass): Promise<void> {
  const listed = await server.listFolders(false);
  const isListed = ({ path }: Folder) => listed.some((folder) => folder.path === path);
  const filedIn = store.kinds.filingsOf(account.address).map(({ path }) => path);
  // Only their numbering can show what has become of a folder that is missing.
  const anyMissing = store.folders
    .of(account.id)
    .some(
      (folder) => folder.onServer && (hasUse(folder) || filedIn.includes(folder.path)) && !isListed(folder),
    );
  recordFolders(store, account.id, anyMissing ? await server.listFolders(true) : listed);
}

/** Lists the folders again, and says whether another client has renamed or deleted one since the last listing. */
export async function foldersHaveGone(pass: Pass): Promise<boolean> {
  const paths = () =>
    pass.store.folders.of(pass.account.id).flatMap(({ path, onServer }) => (onServer ? [path] : []));
  const before = paths();
  await refreshFolders(pass);
  const after = new Set(paths());
  return before.some((path) => !after.has(path));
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
      store.folders.update(folderId, {
        uidValidity: state.uidValidity,
        formerValidity: uidValidity,
        backlogBelow: state.uidNext,
      });
    });
  }
  return { ...state, renumbered };
}
