import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { whyFileFailed } from '../../shared/file-failure.ts';
import { Problem } from '../../shared/problem.ts';
import { byteString, canonicalPrefix, preambleLength } from './canonical.ts';
import { readFilePrefix } from './file-prefix.ts';
import { chunksOfFile } from './files/chunks.ts';
import { readMbox } from './files/mbox.ts';
import { firstValue, splitHeaderBlock } from './header-block.ts';

const MAIL_HEADERS = new Set(['from', 'subject', 'received', 'message-id', 'return-path', 'mime-version']);
const THUNDERBIRD_EXPUNGED = 0x8;
const PREAMBLE_BYTES = 1024;
const LINE_FEED = 0x0a;

function isMail(prefix: Uint8Array): boolean {
  return splitHeaderBlock(canonicalPrefix(prefix)).headers.some(([name]) => MAIL_HEADERS.has(name));
}

/** Thunderbird leaves deleted and moved messages in the file until it compacts the folder. */
function isExpunged(message: Uint8Array): boolean {
  const status = firstValue(
    splitHeaderBlock(canonicalPrefix(message, PREAMBLE_BYTES)).headers,
    'x-mozilla-status',
  );
  return (parseInt(status, 16) & THUNDERBIRD_EXPUNGED) !== 0;
}

function startsLikeMbox(prefix: Uint8Array): boolean {
  const start = byteString(prefix, PREAMBLE_BYTES);
  return start.slice(0, preambleLength(start)).includes('From ');
}

/** `isOneMessage` keeps a saved message whole, even if it starts with a separator and quotes another. */
async function* messagesInFile(path: string, isOneMessage: boolean): AsyncGenerator<Uint8Array> {
  const prefix = readFilePrefix(path);
  if (!isMail(prefix)) return;
  if (!isOneMessage && !prefix.includes(LINE_FEED) && byteString(prefix).includes('\r\rFrom ')) {
    throw new Error('Its lines end in CR alone. Convert them to LF first.');
  }
  if (isOneMessage || !startsLikeMbox(prefix)) {
    yield prefix;
    return;
  }
  for await (const { start } of readMbox(chunksOfFile(path))) {
    if (canonicalPrefix(start, PREAMBLE_BYTES) !== '' && !isExpunged(start)) yield start;
  }
}

/** Hidden entries are passed over: a Maildir keeps its other folders, such as `.Junk`, that way. */
async function* messagesInFolder(
  path: string,
  visited: Set<string>,
  isMaildirPart = false,
): AsyncGenerator<Uint8Array> {
  const realPath = await realpath(path);
  if (visited.has(realPath)) return;
  visited.add(realPath);
  const entries = (await readdir(path, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  const isMaildir = entries.some((entry) => entry.name === 'cur' && !entry.isFile());
  for (const entry of entries) {
    if (entry.name.startsWith('.') || (isMaildir && entry.name !== 'cur' && entry.name !== 'new')) continue;
    const child = join(path, entry.name);
    const kind = entry.isSymbolicLink() ? await stat(child) : entry;
    if (kind.isDirectory()) yield* messagesInFolder(child, visited, isMaildir);
    else if (kind.isFile()) yield* messagesInFile(child, isMaildirPart || isEml(child));
  }
}

const isEml = (path: string): boolean => /\.eml$/i.test(path);

function unreadableFile(path: string, error: unknown): Problem {
  const failedPath = (error as NodeJS.ErrnoException).path ?? path;
  return new Problem(
    'bad-file/unreadable',
    { path: failedPath, why: whyFileFailed(error) },
    { cause: error },
  );
}

/**
 * The start of every message in the given mbox files, Maildirs, message files and folders of them. Inside a
 * folder, files that are not mail are passed over; a path that holds no mail at all is an error.
 */
export async function* readMailFiles(paths: string[]): AsyncIterable<Uint8Array> {
  // A mistyped path is reported before a long read begins.
  const kinds = await Promise.all(
    paths.map((path) => stat(path).catch((error) => Promise.reject(unreadableFile(path, error)))),
  );
  for (const [index, path] of paths.entries()) {
    if (!kinds[index].isDirectory() && !kinds[index].isFile()) {
      throw new Problem('bad-file/not-a-file', { path });
    }
    let count = 0;
    try {
      for await (const message of kinds[index].isFile()
        ? messagesInFile(path, isEml(path))
        : messagesInFolder(path, new Set())) {
        count++;
        yield message;
      }
    } catch (error) {
      throw unreadableFile(path, error);
    }
    if (count === 0) {
      throw new Problem('bad-file/no-mail', { path });
    }
  }
}
