import type { Extras, ParsedMail } from '../../../../shared/mail.ts';
import { sentenceOf } from '../../../../shared/problem.ts';
import { messagesInFile } from '../../../mail/files/messages.ts';
import { batchesFrom, overlapping } from '../../batches.ts';
import type { Parser } from './parser-api.ts';

const BATCH = { items: 250, bytes: 4 * 1024 * 1024 };
/** Enough that parsing goes on while one batch waits for its attachments. */
const PARSED_AT_ONCE = 8;

export interface FilePlace {
  file: string;
  /** Which message of the file it is, from 1. */
  index: number;
}

type Read = FilePlace & ({ source: Buffer } | { error: string });
export type ParsedInFile = FilePlace & ({ mail: ParsedMail } | { error: string });

async function* readFrom(files: string[]): AsyncGenerator<Read> {
  for (const file of files) {
    let index = 0;
    for await (const found of messagesInFile(file)) {
      index++;
      yield 'fault' in found
        ? { file, index, error: sentenceOf(found.why) }
        : { file, index, source: found.source };
    }
    if (index === 0) yield { file, index: 1, source: Buffer.alloc(0) };
  }
}

/** Every message in the given files in order, a batch at a time. Each file gives at least one result. */
export function parsedFiles(
  parser: Parser,
  files: string[],
  extras?: Extras,
): AsyncGenerator<ParsedInFile[]> {
  parser.warmUp();
  const batches = batchesFrom(readFrom(files), BATCH, (read) => ('source' in read ? read.source.length : 0));
  return overlapping(batches, PARSED_AT_ONCE, async (batch) => {
    const parsed = await parser.parse(
      batch.flatMap((read) => ('source' in read ? [read.source] : [])),
      extras,
      'attachments',
    );
    let next = 0;
    return batch.map((read) =>
      'source' in read ? { file: read.file, index: read.index, mail: parsed[next++] } : read,
    );
  });
}
