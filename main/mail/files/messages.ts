import { whyFileFailed } from '../../../shared/file-failure.ts';
import { FURTHER_BYTES } from '../../../shared/further-reading.ts';
import { wording, type Wording } from '../../../shared/problem.ts';
import type { FileFault } from '../../../shared/training.ts';
import { byteString, FILE_PREFIX_BYTES, preambleLength } from '../canonical.ts';
import type { Member } from './archives.ts';
import { type Chunks, chunksOfFile, MAX_MESSAGE_BYTES, resumed, taken } from './chunks.ts';
import { BYTE_COUNT, readEmlx } from './emlx.ts';
import { readMbox } from './mbox.ts';

/** Enough for a gzipped file in a gzipped tar in a zip. */
const MAX_LAYERS = 5;
const SIGNATURE_BYTES = 1024;
/* eslint-disable no-control-regex -- files are known by their first bytes */
const GZIP = /^\x1f\x8b/;
const ZIP = /^PK(?:\x03\x04|\x05\x06)/;
const TAR = /^[^]{257}ustar[\0 ]/;
const OTHER_ARCHIVE = /^(?:7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd)/;
const OUTLOOK = /^(?:\xd0\xcf\x11\xe0|!BDN)/;
const UTF_16 = /^(?:\xff\xfe|\xfe\xff)/;
/* eslint-enable no-control-regex */
/** These begin as a zip or an Outlook message does. */
const DOCUMENT = /\.(?:(?:doc|xls|ppt)x?|od[tsp]|xpi|jar|epub|db)$/i;
/** A saved message stays whole, even if it starts with a separator and quotes another. */
const ONE_MESSAGE = /(?:\.eml|(?:^|[\\/])(?:cur|new|tmp)[\\/]\d[^\\/]*(?<!\.mbox|\.gz))(?:\.gz)?$/i;
/** What mail programs and systems keep beside mail: indexes, settings and search copies. */
const BOOKKEEPING =
  /(?:^|[\\/])(?:__MACOSX[\\/].*|cache2[\\/].*|\._[^\\/]*|\.DS_Store|dovecot[-.][^\\/]*|courierimap[^\\/]*|maildirfolder|maildirsize|table_of_contents|\.uidvalidity|\.mbsyncstate|lock)$|\.(?:msf|plist|emlxpart|wdseml|mozeml)$/i;

export interface FoundMessage {
  /** The file, followed by the message's place in any archive. */
  path: string;
  /** The file is a folder of mail, and its name a folder's name. */
  isInMbox: boolean;
  /** At least as much as is ever parsed. */
  source: Buffer;
  /** Works once, and only until the next message is asked for. */
  whole: () => Buffer | Promise<Buffer>;
  /** What Apple Mail has noted beside it. */
  state?: 'trash' | 'drafts';
}

export interface FaultyFile {
  path: string;
  fault: FileFault;
  why: Wording;
}

export type Found = FoundMessage | FaultyFile;

export const isBookkeeping = (path: string): boolean => BOOKKEEPING.test(path);

const archives = () => import('./archives.ts');

export function faultOf(path: string, error: unknown): FaultyFile {
  return error instanceof Error && 'syscall' in error
    ? { path, fault: 'unopened', why: whyFileFailed(error) }
    : { path, fault: 'damaged', why: wording('bad-file/damaged') };
}

/** Old Mac programs end lines with CR alone. */
async function* withLineFeeds(chunks: Chunks): Chunks {
  for await (const chunk of chunks) yield Buffer.from(byteString(chunk).replaceAll('\r', '\n'), 'latin1');
}

async function* inMembers(
  path: string,
  members: AsyncIterable<Member>,
  layer: number,
): AsyncGenerator<Found> {
  for await (const { name, chunks } of members) {
    if (!isBookkeeping(name)) yield* inChunks(`${path}/${name.replace(/^\.\//, '')}`, chunks, layer + 1);
  }
}

/** Goes by what a file holds, since mail is saved under any name. */
async function* inChunks(path: string, chunks: Chunks, layer: number): AsyncGenerator<Found> {
  const rest = chunks[Symbol.asyncIterator]();
  try {
    const head = await taken(rest, FILE_PREFIX_BYTES);
    const start = byteString(head, SIGNATURE_BYTES);
    const all = resumed(head, rest);
    const isZip = ZIP.test(start) && !DOCUMENT.test(path);
    if (layer > MAX_LAYERS || OTHER_ARCHIVE.test(start) || (isZip && layer > 0)) {
      yield { path, fault: 'archive', why: wording('bad-file/archive') };
    } else if (OUTLOOK.test(start) && !DOCUMENT.test(path)) {
      yield { path, fault: 'outlook', why: wording('bad-file/outlook') };
    } else if (isZip) {
      yield* inMembers(path, (await archives()).zipMembers(path), layer);
    } else if (GZIP.test(start)) {
      yield* inChunks(path, (await archives()).gunzipped(all), layer + 1);
    } else if (TAR.test(start)) {
      yield* inMembers(path, (await archives()).tarMembers(all), layer);
    } else if (UTF_16.test(start)) {
      yield* inChunks(path, (await archives()).fromUtf16(all), layer + 1);
    } else if (!head.includes('\n') && start.includes('\r')) {
      yield* inChunks(path, withLineFeeds(all), layer + 1);
    } else if (BYTE_COUNT.test(start)) {
      const { message, state } = readEmlx(await taken(all, MAX_MESSAGE_BYTES));
      yield { path, isInMbox: false, source: message, whole: () => message, state };
    } else if (start.slice(0, preambleLength(start)).includes('From ') && !ONE_MESSAGE.test(path)) {
      for await (const message of readMbox(all)) {
        yield { path, isInMbox: true, source: message.start, whole: message.whole };
      }
    } else {
      const source = head.length < FILE_PREFIX_BYTES ? head : await taken(all, FURTHER_BYTES);
      yield { path, isInMbox: false, source, whole: () => taken(resumed(source, rest), MAX_MESSAGE_BYTES) };
    }
  } catch (error) {
    yield faultOf(path, error);
  } finally {
    await rest.return?.();
  }
}

/** The messages in one file, whatever its format, with a word on any part of it that cannot be read. */
export function messagesInFile(path: string): AsyncGenerator<Found> {
  return inChunks(path, chunksOfFile(path), 0);
}
