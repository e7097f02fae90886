import type { AccountStatus } from '../../shared/accounts.ts';
import type { ArgumentsOf, RequestName, ResultOf } from '../../shared/channels.ts';
import { reportOf } from '../../shared/problem.ts';
import type { Action } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { formatList } from '../format.ts';
import { carry } from './carried.ts';
import { describeAction, describeUndo } from './outcomes.ts';
import { isAbout, rewordToast, showToast, useOverlays } from './overlays.ts';
import { onRefresh, refreshAll, request } from './requests.ts';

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

type UndoTarget = ArgumentsOf<'undo'>[0];
/** Learns which of this window's actions is being undone, as soon as the engine has been asked. */
type UndoListener = (undoing: Promise<Action | undefined>) => void;

/** The actions that `z` can reach, oldest first. They are those of this window alone. */
let undoable: Action[] = [];
carry(
  'undoable',
  () => undoable,
  (actions) => (undoable = actions),
);
let lastInTurn: Promise<unknown> = Promise.resolve();
const undoListeners = new Set<UndoListener>();

/** An undo that follows a decision at once must still be an undo of that decision. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = lastInTurn.then(work);
  lastInTurn = result.catch(() => {});
  return result;
}

/** For as long as an action's toast is shown, looks out for the server to make its moves, and then says so. */
function followMoves(action: Action): void {
  const stop = onRefresh(() => void look());
  async function look() {
    if (!isAbout(useOverlays.getState().toast, action.id)) return stop();
    const reached = await request('reached', { actionId: action.id }).catch(() => null);
    // A move that was given up ends where it began.
    if (!reached || (action.folder && reached.some((folder) => folder !== action.folder))) return;
    stop();
    rewordToast(action.id, describeAction(action), describeAction({ ...action, waiting: false }));
  }
  void look();
}

/** Says what was done, and offers to undo it. */
export function announce(action: (Action & { returned?: number }) | null | undefined): void {
  if (!action) return;
  undoable.push(action);
  showToast({ text: describeAction(action), undoes: action.id });
  if (action.waiting) followMoves(action);
}

type Undoable =
  'mark' | 'file' | 'acceptFound' | 'choose' | 'fileOld' | 'correctKind' | 'addSender' | 'removeSender';

/** Makes a change that can be undone, and announces it. */
export function act<Name extends Undoable>(
  name: Name,
  ...args: ArgumentsOf<Name>
): Promise<Action | undefined> {
  return inTurn(async () => {
    const action = (await perform(name, ...args)) as Action | undefined;
    announce(action);
    return action;
  });
}

/** What `z` can still undo of an action. Undoing a message, as in Activity, takes back all done to it since. */
function leftOf(action: Action, undone: Action | null): Action[] {
  if (!undone || action.id < undone.id || action.ids.length === 0) return [action];
  const spent = new Set(undone.ids);
  const ids = action.ids.filter((id) => !spent.has(id));
  return ids.length > 0 ? [{ ...action, ids }] : [];
}

/** Undoes an action, an entry of the log, or with neither the last action taken in this window. */
export function undo(chosen?: UndoTarget): Promise<void> {
  const undoing = Promise.withResolvers<Action | undefined>();
  for (const listener of undoListeners) listener(undoing.promise);
  return inTurn(async () => {
    const action = chosen ? undoable.find(({ id }) => id === chosen.actionId) : undoable.at(-1);
    const target = chosen ?? (action && { actionId: action.id });
    // The answer waits for the model and the server, and the message should be open again before then.
    const answer = target ? perform('undo', target) : null;
    undoing.resolve(action);
    const undone = await answer;
    if (undone === undefined) return;
    undoable = undoable.filter((other) => other !== action).flatMap((other) => leftOf(other, undone));
    showToast({ text: undone ? describeUndo(undone) : t('done.nothingToUndo') });
  });
}

export function onUndo(listener: UndoListener): () => void {
  undoListeners.add(listener);
  return () => void undoListeners.delete(listener);
}

/** The samples' ids mean other things among real mail. */
export function forgetActions(): void {
  undoable = [];
}

export async function startMoving(accounts: AccountStatus[]): Promise<void> {
  // A failure's toast takes the place of this one.
  showToast({
    text: t('notice.turnedOn', { addresses: formatList(accounts.map(({ address }) => address)) }),
  });
  for (const { id } of accounts) await perform('updateAccount', { accountId: id, moving: true });
}

export async function importData(): Promise<void> {
  const result = await perform('importData');
  if (!result) return;
  const sentences = (['settingsTaken', 'settingsKept'] as const)
    .filter((outcome) => result[outcome].length > 0)
    .map((outcome) =>
      t(`data.${outcome}`, {
        settings: formatList(result[outcome].map((name) => t(`data.setting-${name}`))),
      }),
    );
  showToast({ text: [t('data.imported', { path: result.path }), ...sentences].join(' · ') });
}
