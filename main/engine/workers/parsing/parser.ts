import { availableParallelism } from 'node:os';
import { fileFailure } from '../../../../shared/file-failure.ts';
import type { Extras, ParsedMail } from '../../../../shared/mail.ts';
import { FILE_PREFIX_BYTES, RENDER_BYTES } from '../../../mail/canonical.ts';
import { readFilePrefix } from '../../../mail/file-prefix.ts';
import { fingerprintOf } from '../../../mail/fingerprint.ts';
import { serialised, unreadableMail } from '../../../mail/unreadable.ts';
import { workerUrl } from '../../worker-url.ts';
import type { Parser } from './parser-api.ts';
import { ThreadPool } from './thread-pool.ts';

/** Beyond this, the thread that stores the results cannot keep up, and each worker costs memory. */
const MAX_WORKERS = 3;
/** A batch is light enough that even a slow computer reads it well within the watchdog's patience. */
const BATCH = { messages: 50, bytes: 256 * 1024 };
/** Fewer messages than this have just arrived, and must not wait behind a first sync. */
const FEW = 32;

function lightBatchesOf(sources: Uint8Array[]): Uint8Array[][] {
  const batches: Uint8Array[][] = [];
  let room = 0;
  for (const source of sources) {
    if (source.length >= room || batches.at(-1)?.length === BATCH.messages) {
      batches.push([]);
      room = BATCH.bytes;
    }
    batches[batches.length - 1].push(source);
    room -= source.length;
  }
  return batches;
}

function sourceIn(path: string): Buffer | { error: string } {
  try {
    return readFilePrefix(path);
  } catch (error) {
    return { error: fileFailure(error) };
  }
}

export function startParser(url = workerUrl('parse-worker', import.meta.url)): Parser {
  // The learner needs a core too, and each worker has to compile the parser for itself.
  const pool = new ThreadPool(url, Math.max(1, Math.min(availableParallelism() - 1, MAX_WORKERS)));

  /** The header block may itself be what stopped the worker, so it too is read in one. */
  async function headingOf(whole: Uint8Array): Promise<ParsedMail> {
    const sources = [whole.subarray(0, FILE_PREFIX_BYTES)];
    const [mail] = await pool.run({ task: 'heading', sources, extras: [] }, true);
    return mail ?? serialised(unreadableMail(fingerprintOf(whole), { whyUnreadable: 'parser-failed' }));
  }

  async function parse(whole: Uint8Array[], extras: Extras = []): Promise<ParsedMail[]> {
    const batches = lightBatchesOf(whole.map((source) => source.subarray(0, FILE_PREFIX_BYTES)));
    const outputs = await Promise.all(
      batches.map((sources) => pool.run({ task: 'parse', sources, extras }, whole.length < FEW)),
    );
    return Promise.all(outputs.flat().map(async (mail, at) => mail ?? headingOf(whole[at])));
  }

  return {
    parse,
    async parseFiles(paths, extras) {
      pool.warmUp();
      const files = paths.map(sourceIn);
      const parsed = await parse(
        files.filter((file) => file instanceof Uint8Array),
        extras,
      );
      let next = 0;
      return files.map((file) => (file instanceof Uint8Array ? parsed[next++] : file));
    },
    async render(source) {
      const sources = [source.subarray(0, RENDER_BYTES)];
      return (await pool.run({ task: 'render', sources, extras: [] }, true))[0];
    },
    warmUp: () => pool.warmUp(),
    close: () => pool.close(),
  };
}
