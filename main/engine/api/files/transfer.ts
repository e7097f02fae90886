import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { pipeline as pipelineTo } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { whyFileFailed } from '../../../../shared/file-failure.ts';
import { Problem } from '../../../../shared/problem.ts';
import { withStoreCause } from '../../../store/store-problem.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';
import { DATABASE_FILE } from '../../data-folder.ts';
import { replaces } from '../../policy/teaching.ts';
import { type ExportRecord, FORMAT, FORMAT_VERSION, header, record } from './export-format.ts';

/** Unpacked. The training set is bounded, so a real export is a small part of this. */
const MAX_BYTES = 1024 * 1024 * 1024;
const MAX_LINE_LENGTH = 64 * 1024 * 1024;
const MODEL_PIECE = 3 * 1024 * 1024;
const PAGE = 500;

function* recordsOf(store: Store, snapshot: Buffer): Generator<ExportRecord> {
  const { caution, sharing, language, theme } = store.settings.get();
  yield { type: 'settings', settings: { caution, sharing, language, theme } };
  const senders = store.senders.all();
  for (const sender of senders) yield { type: 'sender', ...sender };
  for (const task of new Set([...store.examples.tasks(), ...senders.map(({ task }) => task)])) {
    yield {
      type: 'task',
      task,
      ownServers: store.accounts.ownServers(task),
      sentMessageIds: store.senders.sentIds(task),
    };
  }
  for (
    let page = store.examples.after(0, PAGE);
    page.length > 0;
    page = store.examples.after(page[page.length - 1].revision, PAGE)
  ) {
    for (const { task, fingerprint, label, source, authentication, receivedAt, contentId } of page) {
      const content = contentId === null ? null : store.contents.get(contentId);
      if (label)
        yield { type: 'example', task, fingerprint, label, source, authentication, receivedAt, content };
    }
  }
  for (let start = 0; start < snapshot.length; start += MODEL_PIECE) {
    yield { type: 'model', base64: snapshot.toString('base64', start, start + MODEL_PIECE) };
  }
  yield { type: 'end' };
}

/** Writes gzipped JSON lines. Accounts stay out, since a password command can hold a secret or run anything. */
export async function exportData(
  { store, model, home }: Context,
  path: string,
): Promise<{ examples: number }> {
  if (dirname(resolve(path)) === home && basename(path).startsWith(DATABASE_FILE)) {
    throw new Problem('bad-input/export-over-database');
  }
  await model.learn();
  const { buffer, byteOffset, byteLength } = await model.ask((learner) => learner.snapshot());
  let examples = 0;
  function* lines() {
    yield `${JSON.stringify({ format: FORMAT, version: FORMAT_VERSION })}\n`;
    for (const item of recordsOf(store, Buffer.from(buffer, byteOffset, byteLength))) {
      if (item.type === 'example') examples++;
      yield `${JSON.stringify(item)}\n`;
    }
  }
  const draft = `${path}.${process.pid}.part`;
  try {
    await pipeline(lines, createGzip({ level: 1 }), createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    const error = withStoreCause(cause);
    throw error instanceof Problem
      ? error
      : new Problem('bad-file/unwritable', { path, why: whyFileFailed(cause) }, { cause });
  }
  return { examples };
}

async function readRecords(path: string): Promise<ExportRecord[]> {
  const records: ExportRecord[] = [];
  let [started, bytes, rest] = [false, 0, ''];
  function take(line: string): void {
    const value: unknown = JSON.parse(line);
    if (started) return void records.push(record.parse(value));
    const { version } = header.parse(value);
    if (version > FORMAT_VERSION) throw new Problem('bad-file/newer-export', { path, version });
    started = true;
  }
  try {
    // A failure of either stream ends the loop below with its error.
    const unpacked = pipelineTo(createReadStream(path), createGunzip({ chunkSize: 1024 * 1024 }), () => {});
    for await (const chunk of unpacked.setEncoding('utf8') as AsyncIterable<string>) {
      if ((bytes += chunk.length) > MAX_BYTES || rest.length > MAX_LINE_LENGTH) {
        throw new Problem('bad-file/huge-export', { path });
      }
      // Splitting the two together would go over a long line once for each of its chunks.
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      lines.forEach(take);
    }
    if (records.at(-1)?.type !== 'end') throw new Error('The last record is missing.');
    return records;
  } catch (cause) {
    if (cause instanceof Problem) throw cause;
    if ((cause as NodeJS.ErrnoException).syscall)
      throw new Problem('bad-file/unreadable', { path, why: whyFileFailed(cause) }, { cause });
    throw new Problem('bad-file/not-an-export', { path }, { cause });
  }
}

/** Says whether the record was an example that is new here. */
function merge(store: Store, item: ExportRecord): boolean {
  if (item.type === 'settings') store.settings.update(item.settings);
  if (item.type === 'sender' && (store.senders.find(item.task, item.pattern)?.since ?? -1) < item.since)
    store.senders.put(item);
  if (item.type === 'task') {
    store.accounts.addOwnServers(item.task, item.ownServers);
    for (const id of item.sentMessageIds) store.senders.addSentId(item.task, id);
  }
  if (item.type !== 'example') return false;
  const known = store.examples.find(item.task, item.fingerprint);
  // A correction made on this computer is newer than anything carried here.
  if ((known?.source === 'correction' && known.label) || !replaces(known, item.label, item.source))
    return false;
  const contentId = item.content && store.contents.ensure({ ...item.content, fingerprint: item.fingerprint });
  store.examples.put({ ...item, contentId: contentId ?? known?.contentId ?? null });
  return true;
}

/** Reads and checks the whole file before it changes anything, and then merges it in one transaction. */
export async function importData({ store, model }: Context, path: string): Promise<{ examples: number }> {
  const records = await readRecords(path);
  const { examples, wasEmpty } = store.durably(() => {
    const wasEmpty = store.examples.tasks().length === 0;
    store.verdicts.markAllStale();
    return { wasEmpty, examples: records.filter((item) => merge(store, item)).length };
  });
  // The model depends on the order in which it learnt, so only its own snapshot gives the very same scores.
  const pieces = records.flatMap((item) =>
    item.type === 'model' ? [Buffer.from(item.base64, 'base64')] : [],
  );
  if (wasEmpty) await model.restore(Buffer.concat(pieces));
  return { examples };
}
