import { randomUUID } from 'node:crypto';
import { type Extras, type ParsedMail, PREFIX_BYTES } from '../../../shared/mail.ts';
import type { RemoteMessage } from '../../imap/mail-server.ts';
import { serialised, unreadableMail } from '../../mail/unreadable.ts';
import { UNFETCHED } from '../../store/messages.ts';
import { batchesOf, overlapping } from '../batches.ts';
import type { Pass } from '../context.ts';
import { clock, DAY } from '../time.ts';
import { type Batch, batchesFetched, bytesIn } from './fetch-batches.ts';
import { type Deepest, readFurther } from './read-further.ts';

/** Few enough that storing them does not hold up the window. */
const STORED_AT_ONCE = 125;
/** Enough to keep the parser busy during a round trip, and while storing waits for the disk. */
const BATCHES_AT_ONCE = 8;

export interface Downloaded extends Omit<RemoteMessage, 'source'> {
  fingerprint: string;
  parsed: ParsedMail;
}

export const today = (): number => Math.floor(clock.now() / DAY);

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
