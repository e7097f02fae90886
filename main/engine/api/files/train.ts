import type { Label, ParsedMail } from '../../../../shared/mail.ts';
import { IMPORTED_TASK } from '../../../../shared/model.ts';
import type { TrainingFiles, TrainingResult } from '../../../../shared/review.ts';
import { authenticationOf } from '../../../mail/authentication.ts';
import { fingerprintOf } from '../../../mail/fingerprint.ts';
import { readMailFiles } from '../../../mail/mail-files.ts';
import { contentOf } from '../../../store/contents.ts';
import { overlapping } from '../../batches.ts';
import type { Context } from '../../context.ts';
import { observe } from '../../learner/observe.ts';
import { replaces } from '../../policy/labels.ts';
import { clock } from '../../time.ts';

const BATCH = 250;
const BATCHES_AT_ONCE = 4;
/** The model learns, and drops what it does not need, this often, so that memory and the database stay bounded. */
const LEARN_EVERY = 20_000;

interface Batch {
  label: Label;
  sources: Uint8Array[];
}

async function* batchesIn({ label, paths }: TrainingFiles): AsyncGenerator<Batch> {
  let sources: Uint8Array[] = [];
  for await (const source of readMailFiles(paths)) {
    if (sources.push(source) < BATCH) continue;
    yield { label, sources };
    sources = [];
  }
  yield { label, sources };
}

/** The named or only account, or else the task that all may draw on. With sharing off, each must learn for itself. */
function tasksFor({ store }: Context, accountId: number | null): string[] {
  const accounts = accountId === null ? store.accounts.all() : [store.accounts.get(accountId)];
  const teachesEach = accounts.length === 1 || (accounts.length > 1 && !store.settings.get().sharing);
  return teachesEach ? accounts.map(({ address }) => address) : [IMPORTED_TASK];
}

/** Learns from mail files, as one lesson for each task. */
export async function train(
  context: Context,
  files: TrainingFiles[],
  accountId: number | null,
  onProgress: (done: number) => void,
): Promise<TrainingResult> {
  const { store, bulk, parser, model } = context;
  const lessons = tasksFor(context, accountId).map((task) => ({
    task,
    lessonId: store.lessons.add({ task, cause: 'imported', folderId: null }, clock.now()),
    servers: store.accounts.ownServers(task),
  }));
  const isNews = (task: string, fingerprint: string, label: Label) =>
    replaces(store.examples.find(task, fingerprint), label, 'import');
  const result: TrainingResult = { learnt: 0, alreadyKnown: 0, unreadable: 0 };

  async function parseNew({ label, sources }: Batch): Promise<[fingerprint: string, ParsedMail][]> {
    const fresh = sources
      .map((source) => ({ source, fingerprint: fingerprintOf(source) }))
      .filter(({ fingerprint }) => lessons.some(({ task }) => isNews(task, fingerprint, label)));
    result.alreadyKnown += sources.length - fresh.length;
    const parsed = await parser.parse(fresh.map(({ source }) => source));
    return fresh.map(({ fingerprint }, at) => [fingerprint, parsed[at]]);
  }

  function take(batch: [fingerprint: string, ParsedMail][], label: Label): void {
    const readable = batch.filter(([, { summary }]) => !summary.unreadable);
    const learnt = new Set<string>();
    for (const { task, lessonId, servers } of lessons) {
      const news = [...new Map(readable)].filter(([fingerprint]) => isNews(task, fingerprint, label));
      const sightings = news.map(([fingerprint, parsed]) => ({
        ...({ kind: 'imported', fingerprint, label, lessonId, receivedAt: clock.now() } as const),
        contentId: store.contents.ensure(contentOf(fingerprint, parsed)),
        authentication: authenticationOf(parsed.summary.claims, servers).result,
      }));
      observe(store, task, sightings);
      for (const [fingerprint] of news) learnt.add(fingerprint);
    }
    result.learnt += learnt.size;
    result.alreadyKnown += readable.length - learnt.size;
    result.unreadable += batch.length - readable.length;
  }

  async function learn(): Promise<void> {
    await model.learn();
    await bulk.write(() => store.upkeep.removeOrphans());
  }

  parser.warmUp();
  let [learning, learntUpTo] = [Promise.resolve(), 0];
  for (const group of files) {
    for await (const batch of overlapping(batchesIn(group), BATCHES_AT_ONCE, parseNew)) {
      await bulk.write(() => take(batch, group.label));
      onProgress(result.learnt + result.alreadyKnown + result.unreadable);
      // A failure of the model recurs, and is reported, when the last examples are learnt.
      model.stage().catch(() => {});
      if (result.learnt - learntUpTo < LEARN_EVERY) continue;
      // Reading goes on while the model learns, but gets no more than one round ahead.
      await learning;
      [learning, learntUpTo] = [learn().catch(() => {}), result.learnt];
    }
  }
  await learning;
  await learn();
  if (result.learnt > 0) store.verdicts.markAllStale();
  return result;
}
