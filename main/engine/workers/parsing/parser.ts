import { availableParallelism } from 'node:os';
import { fileFailure } from '../../../../shared/file-failure.ts';
import { type Depth, depthFor, FURTHER_BYTES } from '../../../../shared/further-reading.ts';
import type { Extras, ParsedMail } from '../../../../shared/mail.ts';
import { FILE_PREFIX_BYTES, RENDER_BYTES } from '../../../mail/canonical.ts';
import { readFilePrefix } from '../../../mail/file-prefix.ts';
import { fingerprintOf } from '../../../mail/fingerprint.ts';
import { serialised, unreadableMail } from '../../../mail/unreadable.ts';
import { workerUrl } from '../../worker-url.ts';
import type { parseHere } from './parse-here.ts';
import type { Parser } from './parser-api.ts';
import { ThreadPool } from './thread-pool.ts';

/** Beyond this, the thread that stores the results cannot keep up, and each worker costs memory. */
const MAX_WORKERS = 3;
/** A batch is light enough that even a slow computer reads it well within the watchdog's patience. */
const BATCH = { messages: 50, bytes: 256 * 1024 };
/** Fewer messages than this have just arrived, and must not wait behind a first sync. */
const FEW = 32;

/** This includes loading the libraries that open them. */
const ATTACHMENTS_BUDGET_MS = 4000;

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

type Source = Uint8Array | { error: string };

function sourceIn(path: string, limit: number): Source {
  try {
    return readFilePrefix(path, limit);
  } catch (error) {
    return { error: fileFailure(error) };
  }
}

/** With `here`, a worker starts only for what that leaves, and for reading further. */
export function startParser(
  url = workerUrl('parse-worker', import.meta.url),
  here?: typeof parseHere,
): Parser {
  // The learner needs a core too, and each worker has to compile the parser for itself.
  const pool = new ThreadPool(url, Math.max(1, Math.min(availableParallelism() - 1, MAX_WORKERS)));
  // Attachments are slow to open, and their libraries large, so they have a worker that does not stay.
  const opener = new ThreadPool(url, 1, { messageBudgetMs: ATTACHMENTS_BUDGET_MS, staysWarm: false });

  /** The header block may itself be what stopped the worker, so it too is read in one. */
  async function headingOf(whole: Uint8Array): Promise<ParsedMail> {
    const sources = [whole.subarray(0, FILE_PREFIX_BYTES)];
    const [mail] = await pool.run({ task: 'heading', sources, extras: [] }, true);
    return mail ?? serialised(unreadableMail(fingerprintOf(whole), { whyUnreadable: 'parser-failed' }));
  }

  async function parseInWorkers(whole: Uint8Array[], extras: Extras): Promise<ParsedMail[]> {
    const batches = lightBatchesOf(whole.map((source) => source.subarray(0, FILE_PREFIX_BYTES)));
    const outputs = await Promise.all(
      batches.map((sources) => pool.run({ task: 'parse', sources, extras }, whole.length < FEW)),
    );
    return Promise.all(outputs.flat().map(async (mail, at) => mail ?? headingOf(whole[at])));
  }

  async function parsePrefixes(whole: Uint8Array[], extras: Extras = []): Promise<ParsedMail[]> {
    if (!here) return parseInWorkers(whole, extras);
    return Promise.all(
      whole.map(
        async (source) => (await here(source, extras)) ?? (await parseInWorkers([source], extras))[0],
      ),
    );
  }

  async function readFurther(first: ParsedMail, source: Uint8Array, depth: Depth): Promise<ParsedMail> {
    const extras: Extras = (['likeness', 'finding'] as const).filter((extra) => first.summary[extra]);
    const batch = { task: depth, sources: [source.subarray(0, FURTHER_BYTES)], extras };
    const [further] = await (depth === 'text' ? pool : opener).run(batch, false);
    // An attachment that stops its worker must not hide the text.
    if (!further) return depth === 'text' ? first : readFurther(first, source, 'text');
    const likeness = first.summary.likeness ? further.summary.likeness || first.summary.fingerprint : '';
    const { snippet, finding } = further.summary;
    return {
      summary: { ...first.summary, snippet, likeness, finding, lacks: undefined },
      digest: further.digest,
    };
  }

  /** One message at a time, so that few whole ones are in memory. */
  async function deepen(parsed: ParsedMail[], deepest: Depth, wholeOf: (at: number) => Source) {
    for (const [at, first] of parsed.entries()) {
      const depth = depthFor(first.summary.lacks, deepest);
      const source = depth && wholeOf(at);
      if (depth && source instanceof Uint8Array) parsed[at] = await readFurther(first, source, depth);
    }
    return parsed;
  }

  return {
    readFurther,
    async parse(sources, extras, deepest) {
      const parsed = await parsePrefixes(sources, extras);
      return deepest ? deepen(parsed, deepest, (at) => sources[at]) : parsed;
    },
    async parseFiles(paths, extras) {
      pool.warmUp();
      const files = paths.map((path) => sourceIn(path, FILE_PREFIX_BYTES));
      const opened = files.flatMap((file, at) =>
        file instanceof Uint8Array ? [{ file, path: paths[at] }] : [],
      );
      const parsed = await parsePrefixes(
        opened.map(({ file }) => file),
        extras,
      );
      await deepen(parsed, 'attachments', (at) => {
        const { file, path } = opened[at];
        return file.length < FILE_PREFIX_BYTES ? file : sourceIn(path, FURTHER_BYTES);
      });
      let next = 0;
      return files.map((file) => (file instanceof Uint8Array ? parsed[next++] : file));
    },
    async render(source) {
      const sources = [source.subarray(0, RENDER_BYTES)];
      return (await pool.run({ task: 'render', sources, extras: [] }, true))[0];
    },
    warmUp: () => (here ? undefined : pool.warmUp()),
    rest: (quietMs) => [pool, opener].forEach((threads) => threads.rest(quietMs)),
    close: async () => void (await Promise.all([pool.close(), opener.close()])),
  };
}
