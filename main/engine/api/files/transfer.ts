import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline as pipelineTo } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { whyFileFailed } from '../../../../shared/file-failure.ts';
import { Problem } from '../../../../shared/problem.ts';
import type { ImportResult } from '../../../../shared/review.ts';
import { withStoreCause } from '../../../store/store-problem.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';
import { DATABASE_FILE } from '../../data-folder.ts';
import { type ExportRecord, FORMAT, FORMAT_VERSION, header, recordsIn } from './export-format.ts';
import { mergeRecords, recordsOf } from './export-records.ts';

/** Unpacked. The training set is bounded, so a real export is a small part of this. */
const MAX_BYTES = 1024 * 1024 * 1024;
const MAX_LINE_LENGTH = 64 * 1024 * 1024;
const MODEL_PIECE = 3 * 1024 * 1024;

function* allRecords(store: Store, snapshot: Buffer): Generator<ExportRecord> {
  yield* recordsOf(store);
  for (let start = 0; start < snapshot.length; start += MODEL_PIECE) {
    yield { type: 'model', base64: snapshot.toString('base64', start, start + MODEL_PIECE) };
  }
  yield { type: 'end' };
}

/** By what the names lead to, since a link or another letter case may stand for the data folder. */
async function isDatabase(path: string, home: string): Promise<boolean> {
  const identityOf = (name: string) =>
    stat(name, { bigint: true }).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => name,
    );
  const isSame = async (one: string, other: string) => (await identityOf(one)) === (await identityOf(other));
  const isNamedSo = basename(path).toLowerCase().startsWith(DATABASE_FILE);
  return (isNamedSo && (await isSame(dirname(path), home))) || isSame(path, join(home, DATABASE_FILE));
}

/** Writes gzipped JSON lines. Accounts stay out, since a password command can hold a secret or run anything. */
export async function exportData(
  { store, model, home }: Context,
  path: string,
): Promise<{ examples: number }> {
  if (home && (await isDatabase(path, home))) {
    throw new Problem('bad-input/export-over-database');
  }
  await model.learn();
  const { buffer, byteOffset, byteLength } = await model.ask((learner) => learner.snapshot());
  let examples = 0;
  function* lines() {
    yield `${JSON.stringify({ format: FORMAT, version: FORMAT_VERSION })}\n`;
    for (const item of allRecords(store, Buffer.from(buffer, byteOffset, byteLength))) {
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
  let [version, bytes, rest] = [0, 0, ''];
  function take(line: string): void {
    const value: unknown = JSON.parse(line);
    if (version > 0) return recordsIn(value, version).forEach((item) => records.push(item));
    ({ version } = header.parse(value));
    if (version > FORMAT_VERSION) throw new Problem('bad-file/newer-export', { path, version });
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

/** Reads and checks the whole file before it changes anything, and then merges it in one transaction. */
export async function importData({ store, model }: Context, path: string): Promise<ImportResult> {
  const records = await readRecords(path);
  const wasEmpty = store.examples.tasks().length === 0;
  const result = store.durably(() => mergeRecords(store, records));
  // The model depends on the order in which it learnt, so only its own snapshot gives the very same scores.
  const pieces = records.flatMap((item) =>
    item.type === 'model' ? [Buffer.from(item.base64, 'base64')] : [],
  );
  if (wasEmpty) await model.restore(Buffer.concat(pieces));
  return result;
}
