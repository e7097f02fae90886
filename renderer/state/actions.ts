import type { AccountStatus } from '../../shared/accounts.ts';
import type { ArgumentsOf, RequestName, ResultOf } from '../../shared/channels.ts';
import { reportOf } from '../../shared/problem.ts';
import type { Action } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { showToast } from './overlays.ts';
import { refreshAll, request } from './requests.ts';

/** Makes a change and shows its effect. A failure is told in a toast, and gives undefined. */
export async function perform<Name extends RequestName>(
  name: Name,
  ...args: ArgumentsOf<Name>
): Promise<ResultOf<Name> | undefined> {
  try {
    return await request(name, ...args);
  } catch (error) {
    showToast({ problem: reportOf(error) });
    return undefined;
  } finally {
    void refreshAll();
  }
}

/** Says what was done, and offers to undo it. */
export function announce(action: Action | undefined): void {
  if (!action) return;
  const { id, cause, count } = action;
  const done = cause === 'marked-spam' || cause === 'marked-good' || cause === 'filed' ? cause : 'moved';
  showToast({ text: t(`done.${done}`, { count }), undoes: id });
}

/** Undoes an action, an entry of the log, or with neither the last action. */
export async function undo(target: ArgumentsOf<'undo'>[0] = {}): Promise<void> {
  const action = await perform('undo', target);
  if (action === undefined) return;
  showToast({ text: action ? t('done.undone', { count: action.count }) : t('done.nothingToUndo') });
}

export async function startMoving(accounts: AccountStatus[]): Promise<void> {
  // A failure's toast takes the place of this one.
  showToast({ text: t('notice.turnedOn') });
  for (const { id } of accounts) await perform('updateAccount', { accountId: id, moving: true });
}

export async function importData(): Promise<void> {
  const result = await perform('importData');
  if (result) showToast({ text: t('data.imported', result) });
}
