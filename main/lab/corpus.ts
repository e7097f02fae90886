import type { Label } from '../../shared/mail.ts';
import { batchesOf, overlapping } from '../engine/batches.ts';
import type { Parser } from '../engine/workers/parsing/parser-api.ts';
import type { IndexEntry } from './corpus-index.ts';

const BATCH_SIZE = 250;
/** Batches are parsed while the caller learns from the last one. */
const BATCHES_AT_ONCE = 5;

/** All that a filter may see of a message when it scores it. */
export interface Question {
  /** Its place in the index, from 0. */
  position: number;
  account: string;
  digest: string;
}

export interface CorpusMessage {
  question: Question;
  label: Label;
  sender: string;
  /** As in the app, unreadable mail gets no score and teaches nothing. */
  unreadable: boolean;
}

/** The messages of an index in order, a batch at a time. */
export function readMessages(entries: IndexEntry[], parser: Parser): AsyncGenerator<CorpusMessage[]> {
  const positions = batchesOf([...entries.keys()], BATCH_SIZE);
  return overlapping(positions, BATCHES_AT_ONCE, (batch) => parseBatch(entries, batch, parser));
}

async function parseBatch(
  entries: IndexEntry[],
  positions: number[],
  parser: Parser,
): Promise<CorpusMessage[]> {
  const results = await parser.parseFiles(positions.map((position) => entries[position].path));
  return results.map((result, at) => {
    const position = positions[at];
    const { label, path, account, line } = entries[position];
    if ('error' in result) {
      throw new Error(`Line ${line} of the index names ${path}, which cannot be read: ${result.error}`);
    }
    const question = { position, account, digest: result.digest };
    return { question, label, sender: result.summary.fromAddress, unreadable: result.summary.unreadable };
  });
}
