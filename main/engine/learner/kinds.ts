import { type Finding, type Kind, kindOfFinding } from '../../../shared/kinds.ts';
import type { Digest } from '../../../shared/mail.ts';
import { findKind } from '../../mail/kinds/kind.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';

const BATCH = 1000;

/** A message's kind, with the person's corrections. */
export function kindOf(
  store: Store,
  {
    task,
    sender,
    fingerprint,
    finding,
  }: { task: string; sender: string; fingerprint: string; finding: Finding },
): Kind {
  return store.kinds.corrected(task, sender, fingerprint, finding) ?? kindOfFinding(finding);
}

/** Brings a sender's mail into line with the corrections. Gives the messages whose kind has changed. */
export function deriveKinds(store: Store, task: string, sender: string): Message[] {
  return store.kinds.mailFrom(task, sender).flatMap((message) => {
    const kind = kindOf(store, message);
    if (kind === message.kind) return [];
    store.messages.update(message.id, { kind });
    return [{ ...message, kind }];
  });
}

/** Gives a kind to the mail that was stored without one. */
export function findMissingKinds(store: Store): void {
  for (let batch; (batch = store.kinds.withoutKind(BATCH)).length > 0;) {
    store.transaction(() => {
      for (const { id, digest, fromAddress } of batch) {
        const finding = findKind(JSON.parse(digest) as Digest);
        store.messages.update(id, { finding, kind: kindOfFinding(finding), sender: fromAddress });
      }
    });
  }
}
