import { Flag, MARKS } from '../../../shared/flags.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { observe, sightingOf } from '../learner/observe.ts';

/** Records what the person has marked, or unmarked, in another Mailsift, as a message's new flags show. */
export function observeMarks(store: Store, message: Message, flags: number): void {
  const { task, fingerprint, folderId, fromAddress } = message;
  const mark = flags & MARKS;
  if (mark === (message.flags & MARKS) || mark === MARKS) return;
  const label = mark === Flag.markedSpam ? 'spam' : 'good';
  const known = store.examples.find(task, fingerprint);
  // A copy of a message that was marked here carries the keyword too.
  const isNews = mark !== 0 && !(known?.ruledBy === 'correction' && known.ruling === label);
  // Which senders the person saw there is not known, so a Not spam vouches for none.
  const marked = {
    ...sightingOf(message, 'marked-elsewhere'),
    fromId: folderId,
    sender: label === 'spam' ? fromAddress : '',
  };
  observe(store, task, [
    ...(message.flags & MARKS ? [sightingOf(message, 'unmarked-elsewhere')] : []),
    ...(isNews ? [{ ...marked, label } as const] : []),
  ]);
}
