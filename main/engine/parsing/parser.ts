import { availableParallelism } from 'node:os';
import type { ParsedMail } from '../../../shared/mail.ts';
import { FILE_PREFIX_BYTES, RENDER_BYTES } from '../../mail/canonical.ts';
import { serialised, unreadableMail } from '../../mail/unreadable.ts';
import { workerUrl } from '../worker-url.ts';
import type { Parser } from './parser-api.ts';
import { Pool } from './pool.ts';
import type { Input, Output } from './protocol.ts';

/** Beyond this, the thread that stores the results cannot keep up, and each worker costs memory. */
const MAX_WORKERS = 3;
const MIN_BATCH = 32;
const MAX_BATCH = 100;

export function startParser(url = workerUrl('parse-worker', import.meta.url)): Parser {
  // The learner needs a core too, and each worker has to compile the parser for itself.
  const size = Math.max(1, Math.min(availableParallelism() - 1, MAX_WORKERS));
  const pool = new Pool(url, size);

  async function inBatches<Name extends 'parse' | 'parseFile'>(
    task: Name,
    inputs: Input<Name>[],
  ): Promise<(Output<Name> | ParsedMail)[]> {
    pool.warmUp();
    const length = Math.max(MIN_BATCH, Math.min(MAX_BATCH, Math.ceil(inputs.length / size)));
    // A few messages have just arrived, and must not wait behind a first sync.
    const isUrgent = inputs.length < MIN_BATCH;
    const batches = [];
    for (let start = 0; start < inputs.length; start += length) {
      batches.push(pool.run(task, inputs.slice(start, start + length), isUrgent));
    }
    return (await Promise.all(batches)).flatMap((outputs) =>
      outputs.map((output) => output ?? serialised(unreadableMail())),
    );
  }

  return {
    parse: (sources) =>
      inBatches(
        'parse',
        sources.map((source) => source.subarray(0, FILE_PREFIX_BYTES)),
      ),
    parseFiles: (paths) => inBatches('parseFile', paths),
    render: async (source) => (await pool.run('render', [source.subarray(0, RENDER_BYTES)], true))[0],
    close: () => pool.close(),
  };
}
