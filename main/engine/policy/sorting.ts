import type { FolderRole } from '../../../shared/accounts.ts';
import { type Basis, hasTrait } from '../../../shared/basis.ts';
import type { Authentication, Verdict } from '../../../shared/mail.ts';
import type { ActionCause } from '../../../shared/review.ts';
import { DAY } from '../time.ts';

/** Mail that has lain in the Inbox for longer stays there, whatever its verdict becomes. */
export const SORTABLE_FOR = 7 * DAY;
/** Every lesson shifts every score a little. Mail that was let stay moves only on a rise beyond that. */
const TELLING_RISE = 0.1;

interface Judged {
  folderId: number;
  score: number;
  sparedAtScore: number | null;
  verdict: Verdict | null;
  basis: Basis;
  modelBasis: Basis;
  authentication: Authentication;
}

interface Place {
  id: number;
  role: FolderRole | null;
}

export interface Move<Folder> {
  cause: ActionCause;
  to: 'inbox' | 'junk' | Folder;
}

function hasOnlyDrifted({ basis, score, sparedAtScore }: Judged): boolean {
  return basis === 'model' && sparedAtScore !== null && score < sparedAtScore + TELLING_RISE;
}

/** Where new mail that nobody has dealt with should go, if anywhere. */
export function moveFor<Folder extends Place>(
  account: { autoRescue: boolean | number },
  folders: Folder[],
  message: Judged,
): Move<Folder> | null {
  const { verdict, basis, modelBasis, authentication, folderId } = message;
  const role = folders.find(({ id }) => id === folderId)?.role;
  if (role === 'junk') {
    const isKnown = authentication === 'pass' && hasTrait(basis, 'trusted') && basis !== 'own-thread';
    return account.autoRescue && isKnown && verdict === 'good' ? { cause: 'rescued', to: 'inbox' } : null;
  }
  if (role !== 'inbox') return null;
  if (basis === 'blocked-sender') return { cause: 'blocked-sender', to: 'junk' };
  if (verdict === 'spam') {
    return modelBasis === 'too-little-learnt' || hasOnlyDrifted(message)
      ? null
      : { cause: 'sorted', to: 'junk' };
  }
  return null;
}
