import type { MailServer, RemoteMessage } from '../../imap/mail-server.ts';
import { batchesOf } from '../batches.ts';

/** Messages are parsed this many at a time, and no fewer are fetched. */
const BATCH = 250;
/** While the server is quick, one command asks for more, so that round trips do not count. New mail waits behind it. */
const FETCH = { most: 1000, ms: 1000, bytes: 8 * 1024 * 1024 };

/** The messages, and the UIDs of those that exist but cannot be had. */
export type Batch = [RemoteMessage[], number[]];

async function fetchBatch(server: MailServer, uids: number[], maxBytes: number): Promise<Batch> {
  const rows = await server.fetch(uids, maxBytes);
  if (rows.length === uids.length) return [rows, []];

  const absentFrom = (wanted: number[]) => wanted.filter((uid) => !rows.some((row) => row.uid === uid));
  const existing = new Set(await server.uidsFrom(Math.min(...uids)));
  const skipped = absentFrom(uids).filter((uid) => existing.has(uid));
  rows.push(...(await server.fetch(skipped, maxBytes)));
  return [rows, absentFrom(skipped)];
}

export const bytesIn = (rows: RemoteMessage[]): number =>
  rows.reduce((sum, { source }) => sum + source.length, 0);

/** Fetches in the order given, each command sized by how the one before went. */
export async function* batchesFetched(
  server: MailServer,
  uids: number[],
  maxBytes: number,
  shouldStop?: () => boolean,
) {
  for (let [start, size] = [0, BATCH]; start < uids.length;) {
    const [asked, startedAt] = [uids.slice(start, (start += size)), performance.now()];
    const [rows, unfetchable] = await fetchBatch(server, asked, maxBytes);
    const room = Math.min(FETCH.ms / (performance.now() - startedAt), FETCH.bytes / bytesIn(rows));
    // Whole batches, since the order of storing shapes the model, and must not depend on the link's speed.
    size = Math.max(BATCH, Math.min(FETCH.most, BATCH * Math.floor((size * room) / BATCH)));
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
