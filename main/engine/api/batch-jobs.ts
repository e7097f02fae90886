import type { EventEmitter } from 'node:events';
import type { AccountStatus } from '../../../shared/accounts.ts';
import type { EngineEvents } from '../../../shared/channels.ts';
import type { TaskStatus } from '../../../shared/model.ts';
import type { ProblemReport } from '../../../shared/problem.ts';
import type { ImportResult, Undone, ViewCounts } from '../../../shared/review.ts';
import type { TrainingPath, TrainingResult } from '../../../shared/training.ts';
import type { Content } from '../../store/contents.ts';
import type { StoredRow } from '../../store/views.ts';
import { deriveAll } from '../learner/meanings.ts';
import { checkLogin } from './actions/account-requests.ts';
import type { Handlers } from './handlers.ts';
import { undo } from './actions/undo.ts';
import type { Context } from '../context.ts';
import { addVerdictHeader, classifyFiles, type ClassifyOptions, type FileResult } from './files/classify.ts';
import type { Check, Diagnosis } from './files/doctor.ts';
import { plannedMoves } from '../mailbox/sorting.ts';
import { storedRows } from './review/lists.ts';
import { accountStatuses } from './review/overview.ts';
import { withAccountLock } from '../mailbox/account-lock.ts';
import type { SyncMode } from '../mailbox/account-sync.ts';
import { recordFolders } from '../mailbox/folders.ts';
import type { Supervisor } from '../mailbox/supervisor.ts';
import { pathWithRole } from '../mailbox/folders.ts';

/** Work that runs to its end, as the command line and the native dialogs ask for it. */
export interface BatchJobs {
  /** Syncs accounts, learns and judges. Gives the failures by account id. */
  sync(accountIds: number[], mode: SyncMode): Promise<Map<number, ProblemReport>>;
  /** Learns what has changed, and judges the mail that this affects. Any moves wait for the next sync. */
  judgeAgain(): Promise<void>;
  /** The accounts, without the model's figures, which would have to be loaded. */
  accounts(): Promise<AccountStatus[]>;
  accountsWithPendingWork(): Promise<number[]>;
  counts(accountId: number): Promise<ViewCounts>;
  /** Asks the server for an account's folders, and stores them. */
  listFolders(accountId: number): Promise<void>;
  /** Every message that a server holds in an Inbox or Junk. */
  listAll(accountId: number | null): Promise<(StoredRow & { firstContact: boolean })[]>;
  /** What the next sync would move. */
  wouldMove(accountId: number): Promise<(StoredRow & { to: string })[]>;
  /**
   * Undoes an entry or else the person's last action or, where there is none, the sorting that the log ends with,
   * so that one undo too many does nothing. It answers after `reachServers`.
   */
  undo(entryId: number | undefined, reachServers: () => Promise<void>): Promise<Undone | null>;
  modelStatus(): Promise<TaskStatus[]>;
  /** Derives every meaning again, and learns everything again from the examples. */
  relearn(): Promise<void>;
  classifyFiles(
    paths: string[],
    options: ClassifyOptions,
    onResults: (results: FileResult[]) => void,
  ): Promise<void>;
  addVerdictHeader(source: Buffer, options: ClassifyOptions): Promise<Buffer>;
  /** What is stored of a message. */
  contentOf(id: number): Promise<Content>;
  /** What `train` would do. */
  survey(paths: TrainingPath[], accountId: number | null): Promise<TrainingResult>;
  train(paths: TrainingPath[], accountId: number | null): Promise<TrainingResult>;
  exportData(path: string): Promise<{ examples: number }>;
  importData(path: string): Promise<ImportResult>;
  diagnose(request: Diagnosis): Promise<Check[]>;
}

export function batchJobs(
  context: Context,
  supervisor: Supervisor,
  events: EventEmitter<EngineEvents>,
): Handlers<BatchJobs> {
  const { store, model, judge } = context;
  const onRead = (done: number) => void events.emit('training', { done });
  async function learning<Result>(work: Promise<Result>): Promise<Result> {
    const result = await work;
    await judge.catchUp();
    context.changed();
    supervisor.refresh();
    return result;
  }

  return {
    sync: (accountIds, mode) => supervisor.syncOnce(accountIds, mode),
    judgeAgain: () => judge.catchUp(),
    accounts: () => accountStatuses(store, supervisor, []),
    accountsWithPendingWork: () =>
      store.accounts
        .all()
        .map(({ id }) => id)
        .filter((id) => store.messages.pending(id).length + store.messages.pendingMoveCount(id) > 0),
    counts: (accountId) => store.views.counts(accountId),
    async listFolders(accountId) {
      const { folders } = await checkLogin(context, store.accounts.get(accountId));
      await withAccountLock(context.home, accountId, undefined, () =>
        recordFolders(store, accountId, folders),
      );
    },
    listAll(accountId) {
      const ids = store.views.onServer(accountId);
      const histories = store.history.of(ids);
      return storedRows(store, ids).map((row) => ({
        ...row,
        firstContact: histories.get(row.id)!.firstContact,
      }));
    },
    wouldMove(accountId) {
      const planned = plannedMoves(store, store.accounts.get(accountId));
      const targets = new Map(
        planned.map(({ message, to }) => [
          message.id,
          typeof to === 'string' ? pathWithRole(store, accountId, to) : to.path,
        ]),
      );
      const pending = store.messages
        .pending(accountId)
        .filter(({ folderId, targetId }) => folderId !== targetId);
      return storedRows(store, [...pending.map(({ id }) => id), ...targets.keys()]).map((row) => ({
        ...row,
        to: targets.get(row.id) ?? row.folder,
      }));
    },
    undo: (entryId, reachServers) =>
      undo(
        context,
        { entryId, actionId: store.activity.lastByPerson() ?? store.activity.lastSorting() },
        reachServers,
      ),
    modelStatus: () => model.statuses(),
    relearn() {
      deriveAll(store);
      store.examples.newGeneration();
      store.verdicts.markAllStale();
      return judge.catchUp();
    },
    classifyFiles: (paths, options, onResults) => classifyFiles(context, paths, options, onResults),
    addVerdictHeader: (source, options) => addVerdictHeader(context, source, options),
    contentOf: (id) => store.contents.get(store.messages.get(id).contentId),
    survey: async (paths, accountId) =>
      (await import('./files/train.ts')).survey(context, paths, accountId, onRead),
    train: async (paths, accountId) =>
      learning((await import('./files/train.ts')).train(context, paths, accountId, onRead)),
    exportData: async (path) => (await import('./files/transfer.ts')).exportData(context, path),
    importData: async (path) => learning((await import('./files/transfer.ts')).importData(context, path)),
    diagnose: async (request) => (await import('./files/doctor.ts')).diagnose(context, request),
  };
}
