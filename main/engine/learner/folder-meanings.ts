import type { LessonState } from '../../../shared/lessons.ts';
import type { Label } from '../../../shared/mail.ts';
import type { Folder } from '../../store/folders.ts';
import type { Store } from '../../store/store.ts';
import { meaningOfFolder, meaningOfRole } from '../policy/folders.ts';
import { isLargePart } from '../policy/labels.ts';
import { clock } from '../time.ts';
import { derive, deriveAllSenders } from './meanings.ts';

/** Derives again all that rests on what some folders stand for. */
export function deriveFolders(store: Store, task: string, folderIds: number[]): void {
  if (folderIds.length > 0) derive(store, task, store.observations.inFolders(folderIds), true);
}

/** Whether a folder had its role by the person's choice alone, and the role now goes where it would without that. */
function endsChoice(store: Store, { accountId, role, assignedRole, foundRole }: Folder): boolean {
  if (!role || !assignedRole || foundRole === role) return false;
  const successor = store.folders.withRole(accountId, role);
  return !successor || successor.foundRole === role;
}

/** Whether a folder leaves a large gap by losing its role. Putting a wrong choice right needs no question. */
function leavesLargeGap(store: Store, task: string, before: Folder): boolean {
  const label = meaningOfFolder(before);
  if (!label || !before.role || endsChoice(store, before)) return false;
  return isLargePart(store.examples.restingOn(before.id, label).length, store.examples.count(task, label));
}

/**
 * Makes a change to an account's folders, and unlearns what followed from their earlier uses. Where that is a
 * large part of one class, the folders go on meaning what they did until the person has answered.
 */
export function changingFolders(store: Store, accountId: number, change: () => void): void {
  store.transaction(() => {
    const { address: task } = store.accounts.get(accountId);
    const earlier = new Map(store.folders.of(accountId).map((folder) => [folder.id, folder]));
    change();
    const pairs = store.folders
      .of(accountId)
      .map((after) => ({ after, before: earlier.get(after.id) ?? after }));
    const changed = pairs.filter(({ before, after }) => meaningOfRole(before) !== meaningOfRole(after));
    const gaps = changed.filter(({ before }) => leavesLargeGap(store, task, before));
    // A role that is passed on before the person has answered takes its wait along.
    const unanswered = changed
      .filter(({ before }) => before.keptMeaning === 'nothing')
      .map(({ before }) => before.role);
    for (const { before, after } of changed) {
      store.lessons.removeQuestions(after.id);
      if (before.assignedRole === 'junk') store.verdicts.reconsiderJunkedIn(after.id);
      const kept = meaningOfFolder(before);
      const isAsked = gaps.length > 0 || (after.role !== null && unanswered.includes(after.role));
      const waits = isAsked && kept !== meaningOfRole(after);
      store.folders.update(after.id, { keptMeaning: waits ? (kept ?? 'nothing') : null });
    }
    for (const { before, after } of gaps) {
      const id = store.lessons.add({ task, cause: 'role', folderId: after.id }, clock.now());
      store.lessons.update(id, { state: 'waiting', label: meaningOfFolder(before) });
    }
    if (gaps.length === 0)
      deriveFolders(
        store,
        task,
        changed.map(({ after }) => after.id),
      );
    if (pairs.some(({ before, after }) => (before.role === 'sent') !== (after.role === 'sent'))) {
      deriveAllSenders(store);
      store.verdicts.markTaskStale(task);
    }
  });
}

/** Carries out the answer about a folder that has lost its role: `confirmed` unlearns the `label` of its mail. */
export function answerAboutFolder(
  store: Store,
  task: string,
  folderId: number,
  label: Label | null,
  state: LessonState,
): void {
  const { accountId } = store.folders.get(folderId);
  const newcomers = store.folders.of(accountId).filter(({ keptMeaning }) => keptMeaning === 'nothing');
  store.folders.update(folderId, { keptMeaning: state === 'confirmed' ? null : label });
  for (const { id } of newcomers) store.folders.update(id, { keptMeaning: null });
  deriveFolders(store, task, [folderId, ...newcomers.map(({ id }) => id)]);
}
