import { Flag } from '../../../shared/flags.ts';
import { PREFIX_BYTES } from '../../../shared/mail.ts';
import type { RemoteMessage } from '../../imap/mail-server.ts';
import { fingerprintOf } from '../../mail/fingerprint.ts';
import type { Message } from '../../store/messages.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';

const [SIZE_BATCH, SOURCE_BATCH] = [2000, 250];

export type Found = Pick<RemoteMessage, 'uid' | 'flags' | 'receivedAt'>;

/**
 * Finds messages among UIDs of the open folder by their bytes, one to one. It passes over UIDs that are taken,
 * and copies flagged as deleted of a message that is not, since those are about to be expunged.
 */
export async function findCopies(
  { store, server }: Pass,
  folderId: number,
  uids: number[],
  wanted: Message[],
): Promise<Map<Message, Found>> {
  const taken = new Set([
    ...store.messages.uidsIn(folderId, uids.at(0) ?? 1),
    ...store.folders.leftovers(folderId),
  ]);
  const [sizes, dates] = [
    new Set(wanted.map(({ size }) => size)),
    new Set(wanted.map(({ receivedAt }) => receivedAt)),
  ];
  const candidates: number[] = [];
  for (const batch of batchesOf(
    uids.filter((uid) => !taken.has(uid)),
    SIZE_BATCH,
  )) {
    // Either will do, since some servers only estimate sizes.
    for (const row of await server.fetch(batch, 0))
      if (sizes.has(row.size) || dates.has(row.receivedAt)) candidates.push(row.uid);
  }

  const byFingerprint = Map.groupBy(wanted, ({ fingerprint }) => fingerprint);
  const rows: (Found & { twins: Message[] })[] = [];
  for (const batch of batchesOf(candidates, SOURCE_BATCH)) {
    for (const { uid, flags, receivedAt, source } of await server.fetch(batch, PREFIX_BYTES)) {
      rows.push({ uid, flags, receivedAt, twins: byFingerprint.get(fingerprintOf(source)) ?? [] });
    }
  }

  const found = new Map<Message, Found>();
  const claimed = new Set<Found>();
  // A move keeps the date on most servers, so that tells identical messages apart.
  for (const anyDate of [false, true]) {
    for (const row of rows.filter((row) => !claimed.has(row))) {
      const message = row.twins.find(
        (twin) =>
          !found.has(twin) &&
          !(row.flags & ~twin.flags & Flag.deleted) &&
          (anyDate || twin.receivedAt === row.receivedAt),
      );
      if (!message) continue;
      found.set(message, row);
      claimed.add(row);
    }
  }
  return found;
}
