import type { Label } from '../../../shared/mail.ts';
import { IMPORTED_TASK } from '../../../shared/model.ts';
import type { TrainingFiles, TrainingResult } from '../../../shared/review.ts';
import { authenticationOf } from '../../mail/authentication.ts';
import { fingerprintOf } from '../../mail/fingerprint.ts';
import { readMailFiles } from '../../mail/mail-files.ts';
import { contentOf } from '../../store/contents.ts';
import type { Context } from '../context.ts';
import { replaces, teach } from '../judging/teaching.ts';

const BATCH = 250;
/** The model learns, and drops what it does not need, this often, so that memory and the database stay bounded. */
const LEARN_EVERY = 20_000;

/** Learns from mail files: for the named or only account, or else for the task that all accounts may draw on. */
export async function train(
  context: Context,
  files: TrainingFiles[],
  accountId: number | null,
  onProgress: (done: number) => void,
): Promise<TrainingResult> {
  const { store, parser, model } = context;
  const accounts = accountId === null ? store.accounts.all() : [store.accounts.get(accountId)];
  const task = accounts.length === 1 ? accounts[0].address : IMPORTED_TASK;
  const servers = store.accounts.ownServers(task);
  const result: TrainingResult = { learnt: 0, alreadyKnown: 0, unreadable: 0 };
  let learntAtLastTraining = 0;

  async function learn(): Promise<void> {
    await model.learn();
    store.transaction(store.upkeep.removeOrphans);
  }

  async function take(sources: Uint8Array[], label: Label): Promise<void> {
    const fresh = sources
      .map((source) => ({ source, fingerprint: fingerprintOf(source) }))
      .filter(({ fingerprint }) => replaces(store.examples.find(task, fingerprint), label, 'import'));
    result.alreadyKnown += sources.length - fresh.length;
    const parsed = await parser.parse(fresh.map(({ source }) => source));
    store.transaction(() => {
      for (const [index, { fingerprint }] of fresh.entries()) {
        const { unreadable, claims } = parsed[index].summary;
        if (unreadable) {
          result.unreadable++;
          continue;
        }
        const contentId = store.contents.ensure(contentOf(fingerprint, parsed[index]));
        const mail = {
          task,
          fingerprint,
          contentId,
          authentication: authenticationOf(claims, servers).result,
          receivedAt: Date.now(),
        };
        result[teach(store, mail, label, 'import') ? 'learnt' : 'alreadyKnown']++;
      }
    });
    onProgress(result.learnt + result.alreadyKnown + result.unreadable);
    if (result.learnt - learntAtLastTraining < LEARN_EVERY) return model.stage();
    learntAtLastTraining = result.learnt;
    await learn();
  }

  const inFlight: Promise<void>[] = [];
  try {
    for (const { label, paths } of files) {
      let batch: Uint8Array[] = [];
      for await (const source of readMailFiles(paths)) {
        if (batch.push(source) < BATCH) continue;
        const taking = take(batch, label);
        taking.catch(() => {});
        batch = [];
        if (inFlight.push(taking) > 2) await inFlight.shift();
      }
      await Promise.all(inFlight);
      await take(batch, label);
    }
  } finally {
    await Promise.allSettled(inFlight);
  }
  await learn();
  return result;
}
