import type { FolderRole } from '../../shared/accounts.ts';
import { meaningOfName, ROLE_OF_FLAG } from './folder-names.ts';
import type { RemoteFolder } from './mail-server.ts';

const VIEW_FLAGS = ['\\All', '\\Flagged', '\\Important', '\\Starred'];

/** Such a folder only shows mail that lies elsewhere, on some servers in Junk and Trash too. */
export const isView = ({ flags }: RemoteFolder): boolean => VIEW_FLAGS.some((flag) => flags.has(flag));

export interface FolderMeaning {
  role: FolderRole | null;
  /** It may be the Junk folder, and no other is: the person must say. */
  ambiguous: boolean;
  /** Mail is put there to be kept. A second junk or trash folder, which has no role, is not ordinary. */
  ordinary: boolean;
}

/** What each folder is for, by path. `assigned` holds the person's own choices. */
export function folderMeanings(
  folders: RemoteFolder[],
  assigned: Map<string, FolderRole>,
): Map<string, FolderMeaning> {
  const roles = new Map<string, FolderRole>([['INBOX', 'inbox']]);
  const claim = (role: FolderRole, fits: (folder: RemoteFolder) => boolean) => {
    if ([...roles.values()].includes(role)) return;
    const found = folders.find((folder) => !roles.has(folder.path) && fits(folder));
    if (found) roles.set(found.path, role);
  };
  for (const [path, role] of assigned) claim(role, (folder) => folder.path === path);
  for (const [flag, role] of ROLE_OF_FLAG) claim(role, ({ flags }) => flags.has(flag));
  const named = new Map(folders.map((folder) => [folder, meaningOfName(folder.name)]));
  const claims = [...named].flatMap(([folder, name]) =>
    name?.certain && folder.topLevel ? [{ folder, ...name }] : [],
  );
  for (const { folder, role } of claims.sort((a, b) => a.rank - b.rank))
    claim(role, (other) => other === folder);

  const trash = [...roles].find(([, role]) => role === 'trash')?.[0];
  // Mail clients delete a folder by moving it there.
  const isInTrash = ({ path }: RemoteFolder) =>
    trash !== undefined && ['/', '.'].some((mark) => path.startsWith(trash + mark));
  const hasJunk = [...roles.values()].includes('junk');
  return new Map(
    folders.map((folder) => {
      const role = roles.get(folder.path) ?? null;
      const signs = role
        ? [role]
        : [named.get(folder)?.role, ...[...folder.flags].map((flag) => ROLE_OF_FLAG.get(flag))];
      const ambiguous = !hasJunk && signs.includes('junk');
      const keeps = signs.every((sign) => sign === undefined || sign === 'archive');
      return [folder.path, { role, ambiguous, ordinary: keeps && !isView(folder) && !isInTrash(folder) }];
    }),
  );
}
