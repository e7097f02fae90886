import { PREFIX_BYTES } from '../../../shared/mail.ts';
import { isFollowed } from '../../store/folders.ts';
import { type Message, UNFETCHED } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import type { Pass } from '../context.ts';
import { openFolder } from './folders.ts';
import { matchesAmong } from './same-message.ts';

/** A message that was just seen under its UID, with the flags, size and date it has now. */
export type Verified = Message & { uid: number };

function giveUp(store: Store, { id, folderId }: Message): void {
  store.transaction(() => {
    store.messages.update(id, { targetId: folderId, wantedKeyword: null, pinned: 1 });
    store.activity.abandon(id);
  });
}

/**
 * Opens a folder for writing and gives those of the messages that are still there. If a UID has come to name
 * another message, no UID of that folder is trusted any more, and its mail is found again before it moves.
 */
export async function verify(pass: Pass, folderId: number, messages: Message[]): Promise<Verified[]> {
  const { store, server } = pass;
  if ((await openFolder(pass, folderId, 'write')).renumbered) return [];
  const placed = messages.filter((message): message is Verified => message.uid !== null);
  // A stand-in has no bytes to compare, so it can move only where the server says what became of it.
  const isBlind = ({ fingerprint }: Message) => fingerprint.startsWith(UNFETCHED);
  const uidsOf = (blind: boolean) =>
    placed.filter((message) => isBlind(message) === blind).map(({ uid }) => uid);
  const read = await server.fetch(uidsOf(false), PREFIX_BYTES);
  const matches = await matchesAmong(
    pass,
    read.map(({ source }) => source),
    placed,
  );
  if (read.some(({ uid }, index) => !matches[index].some((message) => message.uid === uid))) {
    store.transaction(() => store.folders.unlink(folderId));
    return [];
  }
  const unread = server.can.expungeByUid ? await server.fetch(uidsOf(true), 0) : [];
  const rows = new Map([...read, ...unread].map((row) => [row.uid, row]));
  const verified = placed.flatMap((message) => {
    const row = rows.get(message.uid);
    return row ? { ...message, flags: row.flags, size: row.size, receivedAt: row.receivedAt } : [];
  });

  const absent = placed.filter(({ uid }) => !rows.has(uid));
  const existing = new Set(
    absent.length > 0 ? await server.uidsFrom(Math.min(...absent.map(({ uid }) => uid))) : [],
  );
  for (const message of absent) {
    // What the server will not show cannot be checked, and waiting for it would hold up the account for good.
    if (existing.has(message.uid)) giveUp(store, message);
    // In a followed folder the next scan notices that it has left.
    else if (!isFollowed(store.folders.get(folderId))) store.messages.update(message.id, { uid: null });
  }
  return verified;
}
