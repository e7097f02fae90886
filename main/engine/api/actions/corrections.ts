import { Flag, KEYWORDS } from '../../../../shared/flags.ts';
import type { Label } from '../../../../shared/mail.ts';
import type { Action } from '../../../../shared/review.ts';
import type { StoredExample } from '../../../store/examples.ts';
import type { Message } from '../../../store/messages.ts';
import type { StoredSender } from '../../../store/senders.ts';
import type { Store } from '../../../store/store.ts';
import { applyRulings } from '../../policy/rules.ts';
import { teach } from '../../policy/teaching.ts';
import { noteCorrection, setSender } from '../../policy/trust.ts';
import { folderFor } from '../../mailbox/folders.ts';
import { recordMoves } from '../../mailbox/record.ts';
import { clock } from '../../time.ts';

/** What stood before a correction. It is stored with the log's entry. */
interface Replaced {
  label: Label;
  example: Pick<StoredExample, 'label' | 'source'> | null;
  keyword: number;
  /** Present when the correction changed the sender's standing, at `changedAt`. */
  sender?: { before: StoredSender | null; changedAt: number };
}

function destinationOf(
  store: Store,
  { accountId, targetId }: Message & { targetId: number },
  label: Label,
): { id: number } {
  if (label === 'spam') return folderFor(store, accountId, 'junk');
  const { role } = store.folders.get(targetId);
  return role === 'junk' || role === 'held' ? folderFor(store, accountId, 'inbox') : { id: targetId };
}

function correct(store: Store, message: Message, label: Label, now: number): Replaced {
  const { id, task, fingerprint, fromAddress, flags, wantedKeyword } = message;
  const example = store.examples.find(task, fingerprint);
  const before = store.senders.find(task, fromAddress) ?? null;
  // Among corrections of near-identical mail the latest made must win, however old its message.
  teach(store, { ...message, receivedAt: now }, label, 'correction');
  const trustChanged = noteCorrection(store, message, label, now);
  store.messages.update(id, { wantedKeyword: label === 'spam' ? Flag.junk : Flag.notJunk });
  applyRulings(store, message.accountId, message.contentId);
  return {
    label,
    example: example ? { label: example.label, source: example.source } : null,
    keyword: wantedKeyword ?? flags & KEYWORDS,
    sender: trustChanged ? { before, changedAt: now } : undefined,
  };
}

/** Records the label, the origin and the new target together. The server and the model follow. */
export function markMessages(store: Store, ids: number[], label: Label): Action {
  return store.durably(() => {
    const now = clock.now();
    const messages = [...new Set(ids)].map((id) => store.messages.get(id));
    const moves = messages.map((message) => ({
      message,
      to: destinationOf(store, message, label),
      replaced: JSON.stringify(correct(store, message, label, now)),
    }));
    store.verdicts.markGroupsStale(messages.map(({ groupKey }) => groupKey));
    return recordMoves(store, { cause: `marked-${label}`, unasked: false }, moves);
  });
}

/** Puts back what a correction replaced, except where something newer has replaced it in turn. */
export function uncorrect(store: Store, message: Message, stored: string): void {
  const { label, example, keyword, sender } = JSON.parse(stored) as Replaced;
  const { id, task, fingerprint, fromAddress, contentId } = message;
  const current = store.examples.find(task, fingerprint);
  if (current?.source === 'correction' && current.label === label) {
    store.examples.put({ ...current, label: null, ...example, contentId: example?.label ? contentId : null });
    store.messages.update(id, { wantedKeyword: keyword });
  }
  if (sender && store.senders.find(task, fromAddress)?.since === sender.changedAt)
    setSender(store, task, fromAddress, sender.before);
  applyRulings(store, message.accountId, contentId);
}
