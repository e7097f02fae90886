import type { FolderRole } from '../../../shared/accounts.ts';
import type { Label } from '../../../shared/mail.ts';

export interface FolderUse {
  role: FolderRole | null;
  category: string | null;
  /** What its mail goes on standing for after a change of role that the person has not agreed to learn. */
  keptMeaning: Label | 'nothing' | null;
}

/** What a folder's role says of its mail. Any other may be a trash under a name that we do not know. */
export function meaningOfRole({ role, category }: Omit<FolderUse, 'keptMeaning'>): Label | null {
  if (role === 'junk' || role === 'held') return 'spam';
  return role === 'inbox' || role === 'archive' || category ? 'good' : null;
}

export function meaningOfFolder(folder: FolderUse): Label | null {
  return folder.keptMeaning === 'nothing' ? null : (folder.keptMeaning ?? meaningOfRole(folder));
}

/** The name for a folder that a role needs and the server lacks. */
export function pathFor(wanted: string, folders: { path: string; role: FolderRole | null }[]): string {
  // The usual name is taken where the person has given that folder another role.
  return folders.some(({ path, role }) => path === wanted && role) ? `Mailsift ${wanted}` : wanted;
}

type Roles = Record<'role' | 'foundRole', FolderRole | null>;

/** Whether spam that was junked into one folder goes on to another. The later choice of Junk may be the wrong one. */
export function followsJunk(from: Roles, junk: Roles): boolean {
  return from.role !== 'junk' && from.foundRole !== 'junk' && junk.foundRole !== 'trash';
}
