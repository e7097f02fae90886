import { availableParallelism } from 'node:os';
import type { ParsedMail } from '../../../shared/mail.ts';
import { FILE_PREFIX_BYTES, RENDER_BYTES } from '../../mail/canonical.ts';
import { serialised, unreadableMail } from '../../mail/unreadable.ts';
import { workerUrl } from '../worker-url.ts';
import type { Parser } from './parser-api.ts';
import { Pool } from './pool.ts';
import type { Input, Output } from './protocol.ts';

/** Beyond this, the thread that stores the results cannot keep up, and each worker costs memory. */
const MAX_WORKERS = 6;
const MIN_BATCH = 32;
const MAX_BATCH = 100;

/** Copies just the bytes in use into one buffer: a view would take its whole buffer to the worker. */
function packed(sources: Uint8Array[], limit: number): Uint8Array[] {
  const prefixes = sources.map((source) => source.subarray(0, limit));
  const bytes = Buffer.allocUnsafeSlow(prefixes.reduce((total, prefix) => total + prefix.length, 0));
  let end = 0;
  return prefixes.map((prefix) => {
    bytes.set(prefix, end);
    return bytes.subarray(end, (end += prefix.length));
  });
}

export function startParser(url = workerUrl('parse-worker', import.meta.url)): Parser {
  // The learner needs a core too, and each worker has to compile the parser for itself.
  const size = Math.max(1, Math.min(availableParallelism() - 1, MAX_WORKERS));
  const pool = new Pool(url, size);

  async function inBatches<Name extends 'parse' | 'parseFile'>(
    task: Name,
    inputs: Input<Name>[],
    prepare = (batch: Input<Name>[]) => batch,
  ): Promise<(Output<Name> | ParsedMail)[]> {
    pool.warmUp();
    const length = Math.max(MIN_BATCH, Math.min(MAX_BATCH, Math.ceil(inputs.length / size)));
    // A few messages have just arrived, and must not wait behind a first sync.
    const isUrgent = inputs.length < MIN_BATCH;
    const batches = [];
    for (let start = 0; start < inputs.length; start += length) {
      batches.push(pool.run(task, prepare(inputs.slice(start, start + length)), isUrgent));
    }
    return (await Promise.all(batches)).flatMap((outputs) =>
      outputs.map((output) => output ?? serialised(unreadableMail())),
    );
  }

  return {
    parse: (sources) => inBatches('parse', sources, (batch) => packed(batch, FILE_PREFIX_BYTES)),
    parseFiles: (paths) => inBatches('parseFile', paths),
    render: async (source) => (await pool.run('render', packed([source], RENDER_BYTES), true))[0],
    close: () => pool.close(),
  };
}
