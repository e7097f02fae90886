import type { Basis } from '../../../shared/basis.ts';
import type { ActionCause } from '../../../shared/review.ts';
import { DAY } from '../time.ts';

/** Mail that has lain in the Inbox for longer stays there, whatever its verdict becomes. */
export const SORTABLE_FOR = 7 * DAY;
/** Every lesson shifts every score a little. Mail that was let stay moves only on a rise beyond that. */
const TELLING_RISE = 0.1;

interface Judged {
  score: number;
  sparedAtScore: number | null;
  basis: Basis;
  modelBasis: Basis;
}

function hasOnlyDrifted({ basis, score, sparedAtScore }: Judged): boolean {
  return basis === 'model' && sparedAtScore !== null && score < sparedAtScore + TELLING_RISE;
}

/** Why new spam in the Inbox, which nobody has dealt with, should go to Junk. Null where it stays. */
export function causeToJunk(spam: Judged): ActionCause | null {
  if (spam.basis === 'blocked-sender') return 'blocked-sender';
  return spam.modelBasis === 'too-little-learnt' || hasOnlyDrifted(spam) ? null : 'sorted';
}
