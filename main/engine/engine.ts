import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { Secret, ServerSettings } from '../../shared/accounts.ts';
import type { EngineEvents, EngineRequests } from '../../shared/channels.ts';
import { whyFileFailed } from '../../shared/file-failure.ts';
import { Problem } from '../../shared/problem.ts';
import { Credentials } from '../accounts/credentials.ts';
import type { MailServer } from '../imap/mail-server.ts';
import { withStoreCause } from '../store/store-problem.ts';
import { openStore, type Store } from '../store/store.ts';
import { answering } from './api/handlers.ts';
import { batchJobs, type BatchJobs } from './api/batch-jobs.ts';
import type { Context, Identity } from './context.ts';
import { DATABASE_FILE, dataFolder, privateFolder } from './data-folder.ts';
import { Judge } from './learner/judge.ts';
import { deriveIfOutdated } from './learner/meanings.ts';
import { ModelKeeper } from './learner/model-keeper.ts';
import { openLog } from './log.ts';
import { startParser } from './workers/parsing/parser.ts';
import { engineRequests } from './api/requests.ts';
import type { BodyReader } from './api/review/body-reader.ts';
import { SearchIndexer } from './api/review/search-indexer.ts';
import type { PostUnsubscribe } from './api/review/unsubscribe.ts';
import { Supervisor } from './mailbox/supervisor.ts';
import { type Pace, PACE } from './mailbox/watcher.ts';
import type { MemoryMailbox } from './sample/memory-server.ts';
import { Segmenter } from './workers/segmenting/segmenter.ts';
import { BulkWriter } from './workers/writing/bulk-writer.ts';

export interface Engine extends BatchJobs {
  requests: EngineRequests;
  events: EventEmitter<EngineEvents>;
  /** Starts syncing every account, and keeps them in step until `close`. */
  watch(options?: { indexForSearch: boolean }): void;
  /** While somebody is at the window, idle workers stay. Otherwise they end, to give their memory back. */
  attend(isAttended: boolean): void;
  /** Replaces the connections, after the computer has slept. */
  wake(): void;
  close(): Promise<void>;
}

export interface EngineOptions {
  home?: string;
  openBrowser: (url: string) => Promise<void>;
  askPassword?: (address: string) => Promise<string>;
  postUnsubscribe?: PostUnsubscribe;
  connect?: (server: ServerSettings, secret: Secret) => Promise<MailServer>;
  pace?: Pace;
  /** The job is a few messages, which take less time than starting workers would. */
  isBrief?: boolean;
}

type Assembly = Pick<Context, 'home' | 'store' | 'connect'> &
  Pick<EngineOptions, 'pace' | 'postUnsubscribe'> & { credentials: Credentials | null } & Partial<
    Pick<Context, 'model' | 'parser'>
  >;

function assemble(assembly: Assembly): Engine {
  const { home, store, connect, credentials, pace = PACE, postUnsubscribe } = assembly;
  const { model = new ModelKeeper(store, home), parser = startParser() } = assembly;
  const events = new EventEmitter<EngineEvents>();
  let closing: Promise<void> | null = null;
  let announcing: NodeJS.Immediate | null = null;
  // Changes are made inside transactions, which listeners must not run in.
  const changed = () => {
    announcing ??= setImmediate(() => {
      announcing = null;
      if (!closing) events.emit('changed');
    });
  };
  const log = home ? openLog(home) : () => {};
  const bulk = new BulkWriter(store);
  const context: Context = {
    home,
    store,
    bulk,
    connect,
    changed,
    log,
    model,
    judge: new Judge({ store, bulk, model, changed }),
    parser,
    segmenter: new Segmenter(),
  };
  const supervisor = new Supervisor(context, pace);
  const indexer = new SearchIndexer(store, bulk);
  const readers = new Map<number, BodyReader>();

  async function close(): Promise<void> {
    indexer.close();
    credentials?.cancelProposals();
    await Promise.all([supervisor.close(), ...[...readers.values()].map((reader) => reader.close())]);
    await model.save().catch((error: unknown) => log('saving the model failed', {}, withStoreCause(error)));
    await Promise.all([model.close(), context.parser.close()]);
    context.segmenter.close();
    await bulk.close();
    store.close();
  }

  return {
    ...answering<BatchJobs>(batchJobs(context, supervisor, events)),
    requests: engineRequests({ context, supervisor, indexer, readers, credentials, postUnsubscribe }),
    events,
    watch({ indexForSearch } = { indexForSearch: true }) {
      const index = () => void indexer.catchUp().catch((error: unknown) => log('indexing failed', {}, error));
      supervisor.watch(indexForSearch ? index : () => {});
    },
    attend: (isAttended) => supervisor.attend(isAttended),
    wake: () => supervisor.wake(),
    close: () => (closing ??= close()),
  };
}

async function connectOverImap(server: ServerSettings, secret: Secret): Promise<MailServer> {
  return (await import('../imap/imap-server.ts')).connectImap(server, secret);
}

function openData(path: string): { home: string; store: Store } {
  try {
    const home = privateFolder(path);
    const store = openStore(join(home, DATABASE_FILE));
    deriveIfOutdated(store);
    return { home, store };
  } catch (cause) {
    const error = withStoreCause(cause);
    if (error instanceof Problem) throw error;
    throw new Problem('bad-file/data-folder', { path, why: whyFileFailed(cause) }, { cause });
  }
}

async function withoutWorkers(store: Store, home: string): Promise<Pick<Context, 'model' | 'parser'>> {
  const { startLearnerHere } = await import('./learner/learner-here.ts');
  const { parseHere } = await import('./workers/parsing/parse-here.ts');
  return { model: new ModelKeeper(store, home, startLearnerHere), parser: startParser(undefined, parseHere) };
}

export async function openEngine(options: EngineOptions): Promise<Engine> {
  const { home, store } = openData(options.home ?? dataFolder());
  const credentials = new Credentials({
    ...options,
    home,
    oauthClients: () => store.settings.get().oauthClients,
  });

  async function connect(account: Identity, onTrial?: Secret): Promise<MailServer> {
    try {
      const secret = onTrial ?? (await credentials.secretFor(account));
      const server = await (options.connect ?? connectOverImap)(account.server, secret);
      if (!onTrial) await credentials.confirm(account);
      return server;
    } catch (cause) {
      if (!(cause instanceof Problem && cause.code === 'wrong-password')) throw cause;
      if (!onTrial) credentials.reject(account);
      if (account.login.kind !== 'oauth' || cause.key !== 'wrong-password') throw cause;
      const values = { host: account.server.host, address: account.address, said: cause.values.said };
      throw new Problem('sign-in-needed/token-refused', values, { cause });
    }
  }
  const threads = options.isBrief ? await withoutWorkers(store, home) : {};
  return assemble({ ...options, ...threads, home, store, connect, credentials });
}

/** The real engine on mailboxes in memory, by address. It leaves nothing on disk and contacts nobody. */
export function openMemoryEngine(store: Store, mailboxes: Map<string, MemoryMailbox>): Engine {
  return assemble({
    home: null,
    store,
    connect: ({ address }) => Promise.resolve(mailboxes.get(address)!.connect()),
    credentials: null,
    postUnsubscribe: () => Promise.resolve(200),
  });
}

export async function openSampleEngine(): Promise<Engine & { deliverFlood: () => void }> {
  const { setUpSamples } = await import('./sample/sample-accounts.ts');
  const store = openStore(null);
  const { mailboxes, deliverLateMail, deliverFlood } = await setUpSamples(store);
  const engine = openMemoryEngine(store, mailboxes);
  engine.events.on('changed', deliverLateMail);
  return Object.assign(engine, { deliverFlood });
}
