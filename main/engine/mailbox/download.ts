import { randomUUID } from 'node:crypto';
import { type Extras, type ParsedMail, PREFIX_BYTES } from '../../../shared/mail.ts';
import type { MailServer, RemoteMessage } from '../../imap/mail-server.ts';
import { serialised, unreadableMail } from '../../mail/unreadable.ts';
import { UNFETCHED } from '../../store/messages.ts';
import { batchesOf, overlapping } from '../batches.ts';
import type { Pass } from '../context.ts';
import { clock, DAY } from '../time.ts';
import { type Deepest, readFurther } from './read-further.ts';

/** Messages are parsed this many at a time, and no fewer are fetched. */
const BATCH = 250;
/** While the server is quick, one command asks for more, so that round trips do not count. New mail waits behind it. */
const FETCH = { most: 1000, ms: 1000, bytes: 8 * 1024 * 1024 };
/** Few enough that storing them does not hold up the window. */
const STORED_AT_ONCE = 125;
/** Enough to keep the parser busy during a round trip, and while storing waits for the disk. */
const BATCHES_AT_ONCE = 8;

/** The messages, and the UIDs of those that exist but cannot be had. */
type Batch = [RemoteMessage[], number[]];

export interface Downloaded extends Omit<RemoteMessage, 'source'> {
  fingerprint: string;
  parsed: ParsedMail;
}

export const today = (): number => Math.floor(clock.now() / DAY);

async function fetchBatch(server: MailServer, uids: number[], maxBytes: number): Promise<Batch> {
  const rows = await server.fetch(uids, maxBytes);
  if (rows.length === uids.length) return [rows, []];

  const absentFrom = (wanted: number[]) => wanted.filter((uid) => !rows.some((row) => row.uid === uid));
  const existing = new Set(await server.uidsFrom(Math.min(...uids)));
  const skipped = absentFrom(uids).filter((uid) => existing.has(uid));
  rows.push(...(await server.fetch(skipped, maxBytes)));
  return [rows, absentFrom(skipped)];
}

const bytesIn = (rows: RemoteMessage[]): number => rows.reduce((sum, { source }) => sum + source.length, 0);

/** Fetches in the order given, each command sized by how the one before went. */
async function* batchesFetched(
  server: MailServer,
  uids: number[],
  maxBytes: number,
  shouldStop?: () => boolean,
) {
  for (let [start, size] = [0, BATCH]; start < uids.length;) {
    const [asked, startedAt] = [uids.slice(start, (start += size)), performance.now()];
    const [rows, unfetchable] = await fetchBatch(server, asked, maxBytes);
    const room = Math.min(FETCH.ms / (performance.now() - startedAt), FETCH.bytes / bytesIn(rows));
    size = Math.max(BATCH, Math.min(FETCH.most, Math.floor(size * room)));
    for (const part of Array.from(batchesOf(asked, BATCH), (batch) => new Set(batch))) {
      const batch: Batch = [
        rows.filter(({ uid }) => part.has(uid)),
        unfetchable.filter((uid) => part.has(uid)),
      ];
      yield { batch, asked: part.size };
    }
    if (shouldStop?.()) return;
  }
}

function countDownload({ store, account }: Pass, rows: RemoteMessage[], further: number): void {
  const { downloadDay, downloadedBytes } = store.accounts.get(account.id);
  const bytes = bytesIn(rows) + (downloadDay === today() ? downloadedBytes : 0);
  store.accounts.update(account.id, { downloadDay: today(), downloadedBytes: bytes + further });
}

function standIn(uid: number): Downloaded {
  const parsed = serialised(unreadableMail());
  return {
    uid,
    flags: 0,
    size: 0,
    receivedAt: clock.now(),
    fingerprint: UNFETCHED + randomUUID(),
    parsed,
  };
}

/** How much of each message is fetched, and what is worked out beside its fingerprint. */
export interface Reading {
  maxBytes?: number;
  extras?: Extras;
}

interface DownloadOptions extends Reading {
  /** Stores a batch, which comes in ascending order, inside a transaction. */
  keep: (batch: Downloaded[]) => void;
  shouldStop?: () => boolean;
  /** How far to read a message whose prefix falls short. Without it, no further. */
  deepest?: Deepest;
}

/** Fetches, parses and stores messages of the open folder, with the three overlapping. Gives the number asked for. */
export async function download(pass: Pass, uids: number[], options: DownloadOptions): Promise<number> {
  const { keep, shouldStop, deepest, maxBytes = PREFIX_BYTES, extras = [] } = options;
  let stored = Promise.resolve();
  async function parse([rows]: Batch) {
    const parsed = await pass.parser.parse(
      rows.map(({ source }) => source),
      ['fingerprint', ...extras],
    );
    return { parsed, further: deepest ? await readFurther(pass, rows, parsed, deepest) : 0 };
  }

  async function parseAndStore(batch: Batch): Promise<void> {
    const [[rows, unfetchable], parsing] = [batch, parse(batch)];
    // Batches are stored in order, and none after one that failed. No command may outlast the account's lock.
    const [{ parsed, further }] = await Promise.all([parsing, stored]).finally(() => parsing);
    const mail = rows.map(({ source: _source, ...row }, index) => ({
      ...row,
      fingerprint: parsed[index].summary.fingerprint,
      parsed: parsed[index],
    }));
    await pass.bulk.write(() => countDownload(pass, rows, further));
    const ascending = [...mail, ...unfetchable.map(standIn)].sort((a, b) => a.uid - b.uid);
    for (const part of batchesOf(ascending, STORED_AT_ONCE)) await pass.bulk.write(() => keep(part));
  }

  // This waits for every batch even after a failure: nothing may be stored once the account's lock is released.
  const fetched = batchesFetched(pass.server, uids, maxBytes, shouldStop);
  const counts = await Array.fromAsync(
    overlapping(fetched, BATCHES_AT_ONCE, ({ batch, asked }) =>
      (stored = parseAndStore(batch)).then(() => asked),
    ),
  );
  return counts.reduce((sum, count) => sum + count, 0);
}
