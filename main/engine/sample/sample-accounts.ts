import { Flag } from '../../../shared/flags.ts';
import type { Store } from '../../store/store.ts';
import { addMemoryAccount } from './memory-account.ts';
import { MemoryMailbox } from './memory-server.ts';
import { sampleFlood, sampleMailboxes, type SampleMessage } from './sample-mail.ts';

const CATEGORY = 'Receipts';

interface Samples {
  mailboxes: Map<string, MemoryMailbox>;
  /** Delivers each account's new mail, once the first sync of all is done. */
  deliverLateMail: () => void;
  deliverFlood: () => void;
}

/** Adds the made-up accounts to an empty store, as if the person had just connected them. */
export async function setUpSamples(store: Store): Promise<Samples> {
  const mailboxes = new Map<string, MemoryMailbox>();
  const late: (() => void)[] = [];
  for (const { address, messages } of sampleMailboxes(Date.now())) {
    const mailbox = new MemoryMailbox(['INBOX', 'Junk', CATEGORY]);
    const deliver = ({ folder, source, receivedAt, seen }: SampleMessage) =>
      mailbox.deliver(folder, { source, receivedAt, flags: seen ? Flag.seen : 0 });
    for (const message of messages) {
      if (message.arrivesLater) late.push(() => deliver(message));
      else deliver(message);
    }
    mailboxes.set(address, mailbox);
    const accountId = await addMemoryAccount(store, address, mailbox, { moving: false });
    store.folders.update(store.folders.ensure(accountId, CATEGORY).id, { category: 'suggest' });
  }
  return {
    mailboxes,
    deliverFlood() {
      const { address, sources } = sampleFlood(Date.now());
      for (const source of sources)
        mailboxes.get(address)?.deliver('INBOX', { source, receivedAt: Date.now(), flags: 0 });
    },
    deliverLateMail() {
      if (late.length > 0 && store.accounts.all().every(({ firstSyncDone }) => firstSyncDone))
        late.splice(0).forEach((deliver) => deliver());
    },
  };
}
