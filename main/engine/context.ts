import type { Secret } from '../../shared/accounts.ts';
import type { MailServer } from '../imap/mail-server.ts';
import type { Account } from '../store/accounts.ts';
import type { Store } from '../store/store.ts';
import type { Judge } from './learner/judge.ts';
import type { ModelKeeper } from './learner/model-keeper.ts';
import type { Log } from './log.ts';
import type { Parser } from './workers/parsing/parser-api.ts';
import type { Segmenter } from './workers/segmenting/segmenter.ts';
import type { BulkWriter } from './workers/writing/bulk-writer.ts';

export type Identity = Pick<Account, 'address' | 'server' | 'login'>;

/** What the engine's parts share. */
export interface Context {
  /** Null for the sample mailboxes, which leave nothing on disk. */
  home: string | null;
  store: Store;
  bulk: BulkWriter;
  parser: Parser;
  segmenter: Segmenter;
  model: ModelKeeper;
  judge: Judge;
  log: Log;
  /** Logs in with the account's own secret, or with one that is on trial. */
  connect: (account: Identity, secret?: Secret) => Promise<MailServer>;
  /** Tells listeners that something they show has changed. */
  changed: () => void;
}

/** What one pass over an account works with. */
export interface Pass extends Context {
  account: Account;
  server: MailServer;
}

/** Starts workers that have ended, ahead of their work. */
export function warmUp({ parser, model }: Context): void {
  parser.warmUp();
  model.warmUp();
}
