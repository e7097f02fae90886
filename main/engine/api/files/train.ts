import type { Label, ParsedMail } from '../../../../shared/mail.ts';
import { IMPORTED_TASK } from '../../../../shared/model.ts';
import type { TrainingFiles, TrainingResult } from '../../../../shared/review.ts';
import { authenticationOf } from '../../../mail/authentication.ts';
import { fingerprintOf } from '../../../mail/fingerprint.ts';
import { readMailFiles } from '../../../mail/mail-files.ts';
import { contentOf } from '../../../store/contents.ts';
import { overlapping } from '../../batches.ts';
import type { Context } from '../../context.ts';
import { replaces, teach } from '../../policy/teaching.ts';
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

/** Learns from mail files: for the named or only account, or else for the task that all accounts may draw on. */
export async function train(
  context: Context,
  files: TrainingFiles[],
  accountId: number | null,
  onProgress: (done: number) => void,
): Promise<TrainingResult> {
  const { store, bulk, parser, model } = context;
  const accounts = accountId === null ? store.accounts.all() : [store.accounts.get(accountId)];
  const task = accounts.length === 1 ? accounts[0].address : IMPORTED_TASK;
  const servers = store.accounts.ownServers(task);
  const result: TrainingResult = { learnt: 0, alreadyKnown: 0, unreadable: 0 };

  async function parseNew({ label, sources }: Batch): Promise<[fingerprint: string, ParsedMail][]> {
    const fresh = sources
      .map((source) => ({ source, fingerprint: fingerprintOf(source) }))
      .filter(({ fingerprint }) => replaces(store.examples.find(task, fingerprint), label, 'import'));
    result.alreadyKnown += sources.length - fresh.length;
    const parsed = await parser.parse(fresh.map(({ source }) => source));
    return fresh.map(({ fingerprint }, at) => [fingerprint, parsed[at]]);
  }

  function take(fingerprint: string, parsed: ParsedMail, label: Label): keyof TrainingResult {
    if (parsed.summary.unreadable) return 'unreadable';
    const mail = {
      task,
      fingerprint,
      contentId: store.contents.ensure(contentOf(fingerprint, parsed)),
      authentication: authenticationOf(parsed.summary.claims, servers).result,
      receivedAt: clock.now(),
    };
    return teach(store, mail, label, 'import') ? 'learnt' : 'alreadyKnown';
  }

  async function learn(): Promise<void> {
    await model.learn();
    await bulk.write(store.upkeep.removeOrphans);
  }

  parser.warmUp();
  let [learning, learntUpTo] = [Promise.resolve(), 0];
  for (const group of files) {
    for await (const batch of overlapping(batchesIn(group), BATCHES_AT_ONCE, parseNew)) {
      await bulk.write(() => {
        for (const [fingerprint, parsed] of batch) result[take(fingerprint, parsed, group.label)]++;
      });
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
  return result;
}
