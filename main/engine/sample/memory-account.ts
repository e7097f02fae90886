import type { Store } from '../../store/store.ts';
import { deriveSenders } from '../learner/senders.ts';
import { recordFolders } from '../mailbox/folders.ts';
import type { MemoryMailbox } from './memory-server.ts';

/** Adds a mailbox in memory to the store, as if the person had just connected it. Gives the account's id. */
export async function addMemoryAccount(
  store: Store,
  address: string,
  mailbox: MemoryMailbox,
  { moving }: { moving: boolean },
): Promise<number> {
  const server = { host: 'imap.example.net', port: 993, security: 'tls', user: address } as const;
  const accountId = store.accounts.add({ address, server, login: { kind: 'password' } }, moving);
  recordFolders(store, accountId, await mailbox.connect().listFolders(false));
  deriveSenders(store, address, [address]);
  return accountId;
}
