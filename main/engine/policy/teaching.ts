import { Flag } from '../../../shared/flags.ts';
import type { Label, LabelSource } from '../../../shared/mail.ts';
import type { StoredExample } from '../../store/examples.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { DAY } from '../time.ts';
import { applyRulings } from './rules.ts';

/** People open spam before they report it, so read mail teaches only once it has stayed this long. */
const STAYING_TIME = DAY;

const AUTHORITY: Record<LabelSource, number> = { folder: 0, kept: 1, import: 2, client: 3, correction: 4 };

type Taught = Pick<Message, 'task' | 'fingerprint' | 'contentId' | 'authentication' | 'receivedAt'>;

/** Whether a new label takes the place of a stored one. */
export function replaces(known: StoredExample | undefined, label: Label, source: LabelSource): boolean {
  if (!known?.label) return true;
  if (known.label === label) return AUTHORITY[source] > AUTHORITY[known.source];
  // A rescue from any client is final, whatever was said here before.
  if (source === 'client' && label === 'good') return true;
  return source !== 'folder' && AUTHORITY[source] >= AUTHORITY[known.source];
}

/** Stores an example, unless a label of more authority stands. Says whether it did. */
export function teach(store: Store, mail: Taught, label: Label, source: LabelSource): boolean {
  const { task, fingerprint, contentId, authentication, receivedAt } = mail;
  if (!replaces(store.examples.find(task, fingerprint), label, source)) return false;
  store.examples.put({ task, fingerprint, contentId, label, source, authentication, receivedAt });
  return true;
}

/** Learns from what another mail client did with a message. */
export function teachFromClient(store: Store, message: Message, label: Label): void {
  if (teach(store, message, label, 'client')) applyRulings(store, message.accountId, message.contentId);
}

/** Learns from mail that was answered, or read and left where it is. */
export function teachFromReading(store: Store, accountId: number, now: number): void {
  for (const message of store.messages.readBefore(accountId, now - STAYING_TIME)) {
    store.messages.update(message.id, { readAt: null });
    const stayed = message.targetId === message.folderId && !(message.flags & Flag.deleted);
    if (!stayed || message.unreadable) continue;
    const { role } = store.folders.get(message.folderId);
    // Reading what Mailsift put in Junk, often by "mark all read", would only echo its own verdict.
    if (role === 'inbox' || message.flags & Flag.answered) teach(store, message, 'good', 'kept');
    else if (role === 'junk' && !store.activity.mentions(message.id)) teach(store, message, 'spam', 'kept');
  }
}

/** When a message's reading starts to count: at once for an answer, never for unread mail. */
export function readingTime(flags: number, now: number): number | null {
  if (flags & Flag.answered) return 0;
  return flags & Flag.seen ? now : null;
}
