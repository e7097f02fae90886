import { readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileFailure } from '../../shared/file-failure.ts';
import type { Label } from '../../shared/mail.ts';

/** The account of every line that names none. */
const ONLY_ACCOUNT = 'default';

/** Room for about two million lines; the largest public corpus has under 200,000. */
const MAX_INDEX_BYTES = 64 * 1024 * 1024;

const LABELS = new Map<string, Label>([
  ['ham', 'good'],
  ['spam', 'spam'],
]);

export interface IndexEntry {
  label: Label;
  /** Absolute. */
  path: string;
  account: string;
  /** Where the entry stands in the index, counting from 1, for error messages. */
  line: number;
}

/** Reads the index of a corpus, given its folder or the index file itself. */
export async function readIndex(corpus: string): Promise<IndexEntry[]> {
  let file = corpus;
  let text: string;
  try {
    if ((await stat(corpus)).isDirectory()) file = join(corpus, 'index');
    if ((await stat(file)).size > MAX_INDEX_BYTES) throw new Error('it is larger than 64 MB');
    text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
  } catch (cause) {
    throw new Error(`Cannot read the corpus index ${file}: ${fileFailure(cause)}`, {
      cause,
    });
  }
  const entries = text
    .split(/\r\n?|\n/)
    .flatMap((content, at) => (content.trim() ? [parseLine(content.trim(), at + 1, file)] : []));
  if (entries.length === 0) throw new Error(`The corpus index ${file} names no messages.`);
  return entries;
}

function parseLine(content: string, line: number, file: string): IndexEntry {
  // Where tabs alone part the columns, a path or an account may hold spaces.
  const fields = content.split(/^\S+ *\t/.test(content) ? /\t+/ : /\s+/).map((field) => field.trim());
  const [name, path, account = ONLY_ACCOUNT] = fields;
  const label = LABELS.get(name.toLowerCase());
  if (!label || !path || fields.length > 3) {
    const hint = label && path ? ' If the path holds spaces, put tabs between the columns.' : '';
    const found = JSON.stringify(content.slice(0, 80));
    throw new Error(`Line ${line} of ${file} should read "ham|spam PATH [ACCOUNT]" but is ${found}.${hint}`);
  }
  return { label, path: resolve(dirname(file), path.replaceAll('\\', '/')), account, line };
}
