import { Flag } from '../../../shared/flags.ts';
import { PREFIX_BYTES } from '../../../shared/mail.ts';
import type { RemoteMessage } from '../../imap/mail-server.ts';
import type { Message } from '../../store/messages.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';
import { matchesAmong } from './same-message.ts';

const [SIZE_BATCH, SOURCE_BATCH] = [2000, 250];

export type Found = Pick<RemoteMessage, 'uid' | 'flags' | 'size' | 'receivedAt'>;

/**
 * Finds messages among UIDs of the open folder by their content, one to one. It passes over UIDs that are taken,
 * and copies flagged as deleted of a message that is not, since those are about to be expunged. Unless
 * `thorough`, it reads only those that have the size or the date of one.
 */
export async function findCopies(
  pass: Pass,
  folderId: number,
  uids: number[],
  wanted: Message[],
  thorough = false,
): Promise<Map<Message, Found>> {
  const { store, server } = pass;
  const taken = new Set([
    ...store.messages.uidsIn(folderId, uids.at(0) ?? 1),
    ...store.folders.leftovers(folderId),
  ]);
  const [sizes, dates] = [
    new Set(wanted.map(({ size }) => size)),
    new Set(wanted.map(({ receivedAt }) => receivedAt)),
  ];
  const free = uids.filter((uid) => !taken.has(uid));
  const candidates = thorough ? free : [];
  for (const batch of batchesOf(thorough ? [] : free, SIZE_BATCH)) {
    // Either will do, since some servers only estimate sizes.
    for (const row of await server.fetch(batch, 0))
      if (sizes.has(row.size) || dates.has(row.receivedAt)) candidates.push(row.uid);
  }

  const rows: (Found & { twins: Message[] })[] = [];
  for (const batch of batchesOf(candidates, SOURCE_BATCH)) {
    const fetched = await server.fetch(batch, PREFIX_BYTES);
    const twins = await matchesAmong(
      pass,
      fetched.map(({ source }) => source),
      wanted,
    );
    rows.push(...fetched.map(({ source: _source, ...row }, index) => ({ ...row, twins: twins[index] })));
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
