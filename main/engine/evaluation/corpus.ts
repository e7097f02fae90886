import type { Label } from '../../../shared/mail.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Parser } from '../parsing/parser-api.ts';
import type { IndexEntry } from './corpus-index.ts';

const BATCH_SIZE = 250;
/** Batches being parsed while the caller learns from the last one. */
const BATCHES_AHEAD = 4;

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
  /** As in the app, unreadable mail gets no score and teaches nothing. */
  unreadable: boolean;
}

/** The messages of an index in order, a batch at a time. */
export async function* readMessages(entries: IndexEntry[], parser: Parser): AsyncGenerator<CorpusMessage[]> {
  const pending: Promise<CorpusMessage[]>[] = [];
  for (let start = 0; start < entries.length; start += BATCH_SIZE) {
    const batch = parseBatch(entries.slice(start, start + BATCH_SIZE), start, parser);
    // A failure is thrown when its batch's turn comes, and must not count as unhandled until then.
    batch.catch(() => {});
    pending.push(batch);
    yield* pending.splice(0, pending.length - BATCHES_AHEAD);
  }
  yield* pending;
}

async function parseBatch(entries: IndexEntry[], start: number, parser: Parser): Promise<CorpusMessage[]> {
  const results = await parser.parseFiles(entries.map(({ path }) => path));
  return results.map((result, at) => {
    const { label, path, account, line } = entries[at];
    if ('error' in result) {
      throw new Problem(
        'bad-file',
        `Line ${line} of the index names ${path}, which cannot be read: ${result.error}`,
      );
    }
    const question = { position: start + at, account, digest: result.digest };
    return { question, label, unreadable: result.summary.unreadable };
  });
}
