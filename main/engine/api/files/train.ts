import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Label, ParsedMail } from '../../../../shared/mail.ts';
import { IMPORTED_TASK } from '../../../../shared/model.ts';
import type { TrainingPath, TrainingResult } from '../../../../shared/training.ts';
import { meaningOfName } from '../../../imap/folder-names.ts';
import { authenticationOf } from '../../../mail/authentication.ts';
import { labelledMail, type LabelledMessage, type Skipped } from '../../../mail/files/labelled-mail.ts';
import { contentOf } from '../../../store/contents.ts';
import { batchesFrom, overlapping } from '../../batches.ts';
import type { Context } from '../../context.ts';
import { CAPACITY } from '../../learner/learner-api.ts';
import { observe } from '../../learner/observe.ts';
import { masteredAmong } from './mastered.ts';
import { replaces } from '../../policy/labels.ts';
import { clock } from '../../time.ts';

const BATCH = { items: 250, bytes: 4 * 1024 * 1024 };
const BATCHES_AT_ONCE = 4;
/**
 * The model learns, and drops what it does not need, after this many examples, so that memory stays bounded.
 * A smaller round would not have it trained afresh, and one of a single class would then bend it.
 */
const ROUND = { first: CAPACITY, later: CAPACITY / 3 };

/** A message that will teach something. */
type Fresh = Omit<LabelledMessage, 'source'> & { mail: ParsedMail };
type OnProgress = (done: number) => void;

/** The named or only account, or else the task that all may draw on. With sharing off, each must learn for itself. */
function tasksFor({ store }: Context, accountId: number | null): string[] {
  const accounts = accountId === null ? store.accounts.all() : [store.accounts.get(accountId)];
  const teachesEach = accounts.length === 1 || (accounts.length > 1 && !store.settings.get().sharing);
  return teachesEach ? accounts.map(({ address }) => address) : [IMPORTED_TASK];
}

function count(result: TrainingResult, item: Fresh | Skipped): void {
  if ('label' in item) return void result[item.label]++;
  result.skipped++;
  const skips = result.reasons.find(({ reason }) => reason === item.reason);
  if (skips) skips.count++;
  else result.reasons.push({ reason: item.reason, count: 1, example: item.path });
}

/** Counts all that lies under the paths into `result`, and gives what the tasks can learn from, a batch at a time. */
async function* readAll(
  context: Context,
  paths: TrainingPath[],
  tasks: string[],
  result: TrainingResult,
  onProgress: OnProgress,
): AsyncGenerator<Fresh[]> {
  const labels = new Map<string, Label>();
  function unlessKnown(item: LabelledMessage | Skipped): LabelledMessage | Skipped {
    if ('reason' in item) return item;
    const { path, fingerprint, label } = item;
    const earlier = labels.get(fingerprint);
    if (earlier) return { path, reason: earlier === label ? 'known' : 'conflict' };
    labels.set(fingerprint, label);
    const isNews = (task: string) =>
      replaces(context.store.examples.find(task, fingerprint), label, 'import');
    return tasks.some(isNews) ? item : { path, reason: 'known' };
  }

  async function parse(batch: (LabelledMessage | Skipped)[]): Promise<(Fresh | Skipped)[]> {
    const items = batch.map(unlessKnown);
    const sources = items.flatMap((item) => ('source' in item ? [item.source] : []));
    const parsed = await context.parser.parse(sources, [], 'text');
    let next = 0;
    return items.map((item) => {
      if ('reason' in item) return item;
      const [{ path, fingerprint, label }, mail] = [item, parsed[next++]];
      return mail.summary.unreadable ? { path, reason: 'unreadable' } : { path, fingerprint, label, mail };
    });
  }

  context.parser.warmUp();
  const found = labelledMail(paths, meaningOfName);
  const batches = batchesFrom(found, BATCH, (item) => ('source' in item ? item.source.length : 0));
  for await (const batch of overlapping(batches, BATCHES_AT_ONCE, parse)) {
    yield batch.filter((item) => 'mail' in item);
    for (const item of batch) count(result, item);
    onProgress(result.spam + result.good + result.skipped);
  }
}

const noResult = (): TrainingResult => ({ spam: 0, good: 0, skipped: 0, reasons: [] });

/** What `train` would learn and skip. It changes nothing. */
export async function survey(
  context: Context,
  paths: TrainingPath[],
  accountId: number | null,
  onProgress: OnProgress,
): Promise<TrainingResult> {
  const result = noResult();
  const batches = readAll(context, paths, tasksFor(context, accountId), result, onProgress);
  // A batch with nothing to parse would otherwise never let the window be answered.
  while (!(await batches.next()).done) await nextTurn();
  return result;
}

/** Learns from mail files, as one lesson for each task. */
export async function train(
  context: Context,
  paths: TrainingPath[],
  accountId: number | null,
  onProgress: OnProgress,
): Promise<TrainingResult> {
  const { store, bulk, model } = context;
  const tasks = tasksFor(context, accountId);
  const lessonIds = new Map<string, number>();
  let actionId: number | undefined;

  /** One undo forgets the lessons of all tasks. */
  function beginLesson(task: string): number {
    const id = store.lessons.add({ task, cause: 'imported', folderId: null }, clock.now());
    actionId ??= store.activity.begin('learnt-lesson', false, clock.now());
    store.replaced.noteLesson(actionId, id, 'forgotten');
    lessonIds.set(task, id);
    return id;
  }

  /** Gives the number of texts that the model is to learn from. */
  function teach(task: string, batch: Fresh[], mastered: Set<string>): number {
    const stored = store.examples.among(
      task,
      batch.map(({ fingerprint }) => fingerprint),
    );
    const earlier = new Map(stored.map((example) => [example.fingerprint, example]));
    const news = batch.filter(({ fingerprint, label }) =>
      replaces(earlier.get(fingerprint), label, 'import'),
    );
    if (news.length === 0) return 0;
    const lessonId = lessonIds.get(task) ?? beginLesson(task);
    const servers = store.accounts.ownServers(task);
    const sightings = news.map(({ fingerprint, label, mail }) => ({
      ...({ kind: 'imported', fingerprint, label, lessonId, receivedAt: clock.now() } as const),
      contentId:
        mastered.has(fingerprint) && !earlier.has(fingerprint)
          ? null
          : store.contents.ensure(contentOf(fingerprint, mail)),
      authentication: authenticationOf(mail.summary.claims, servers).result,
    }));
    observe(store, task, sightings);
    return sightings.filter(({ contentId }) => contentId !== null).length;
  }

  async function learn(): Promise<void> {
    await model.learn();
    await bulk.write(() => store.upkeep.removeOrphans());
  }

  let [learning, untilRound, isFull] = [Promise.resolve(), ROUND.first, false];
  const sifted = async (batch: Fresh[]) => ({
    batch,
    mastered: await Promise.all(tasks.map((task) => masteredAmong(context, task, isFull ? batch : []))),
  });
  const result = noResult();
  const batches = readAll(context, paths, tasks, result, onProgress);
  for await (const { batch, mastered } of overlapping(batches, BATCHES_AT_ONCE, sifted)) {
    const kept = await bulk.write(() => tasks.map((task, at) => teach(task, batch, mastered[at])));
    // A failure of the model recurs, and is reported, when the last examples are learnt.
    model.stage().catch(() => {});
    if ((untilRound -= kept.reduce((sum, count) => sum + count)) > 0) continue;
    // Reading goes on while the model learns, but gets no more than one round ahead.
    await learning;
    [learning, untilRound, isFull] = [learn().catch(() => {}), ROUND.later, true];
  }
  await learning;
  await learn();
  if (lessonIds.size > 0) store.verdicts.markAllStale();
  return result;
}
