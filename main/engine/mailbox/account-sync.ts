import { isDeepStrictEqual } from 'node:util';
import type { AccountStatus } from '../../../shared/accounts.ts';
import { Problem } from '../../../shared/problem.ts';
import { isRefusal } from '../../imap/imap-problem.ts';
import type { MailServer } from '../../imap/mail-server.ts';
import { oneAtATime } from '../batches.ts';
import type { Context, Pass } from '../context.ts';
import { recoverMoves } from './finish.ts';
import { runMoves } from './mover.ts';
import { returnMail } from './returning.ts';
import { sortableSince, sortMail } from './sorting.ts';
import { clock, MINUTE, SECOND } from '../time.ts';
import { withAccountLock } from './account-lock.ts';
import { type Fetched, fetchMail } from './fetch-mail.ts';
import { noticeFlood, type SignUpFinder, signUpFinder } from './floods.ts';
import { foldersHaveGone, refreshFolders } from './folders.ts';

const SURVEY_INTERVAL = 10 * MINUTE;
/** While old mail is still being read, the model is trained anew no more often than this. */
const TRAINING_INTERVAL = 15 * SECOND;
/** Passes that leave work undone, and read no old mail, count as a failure after this many. */
const STUCK_PASSES = 4;

/** `sort` is a whole sync, `look` writes nothing to the server, and `finish` makes only the moves already recorded. */
export type SyncMode = 'sort' | 'look' | 'finish';

/** One account's connection, and the passes made over it. */
export class AccountSync {
  activity: Exclude<AccountStatus['activity'], 'stopped'> = 'idle';
  progress: AccountStatus['progress'] = null;
  readonly #context: Context;
  readonly #accountId: number;
  readonly #findSignUps: SignUpFinder;
  readonly #inTurn = oneAtATime();
  readonly #closing = new AbortController();
  #server: MailServer | null = null;
  /** What the connection was made with. This or another process may have corrected it since. */
  #settings: AccountStatus['server'] | null = null;
  #surveyedAt = 0;
  #trainedAt = 0;
  #inboxUidNext = 0;

  constructor(context: Context, accountId: number) {
    this.#context = context;
    this.#accountId = accountId;
    this.#findSignUps = signUpFinder(context.store, accountId);
  }

  get connected(): boolean {
    return this.#server?.usable ?? false;
  }

  /** Makes passes until the account is in step. A watcher gives `interrupted`, which ends a slice of old mail early. */
  run(mode: SyncMode, interrupted?: () => boolean): Promise<void> {
    return this.#inTurn(async () => {
      try {
        await this.#passes(mode, interrupted);
      } catch (error) {
        await this.disconnect();
        throw error;
      } finally {
        [this.activity, this.progress] = ['idle', null];
        this.#context.changed();
      }
    });
  }

  /** Calls back when the Inbox changes. False where the server cannot tell, and must be asked. */
  watchInbox(onChange: () => void): Promise<boolean> {
    return this.#inTurn(async () => {
      const server = this.#server;
      if (!server?.can.idle) return false;
      const { uidNext } = await server.open('INBOX', 'read');
      if (uidNext <= this.#inboxUidNext) server.watch(onChange);
      else onChange();
      return true;
    });
  }

  /** Makes the next pass look at every folder. */
  resurvey(): void {
    this.#surveyedAt = 0;
  }

  async disconnect(): Promise<void> {
    const server = this.#server;
    this.#server = null;
    await server?.close();
  }

  /** Resolves once nothing more will be written for this account. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.disconnect();
    if (this.activity !== 'connecting') await this.#inTurn(() => this.disconnect());
  }

  async #passes(mode: SyncMode, interrupted?: () => boolean): Promise<void> {
    const { store, home } = this.#context;
    for (let [stuck, continues] = [0, false]; stuck < STUCK_PASSES;) {
      const reconnected = !this.connected;
      const server = await this.#connection();
      const { more, downloaded } = await withAccountLock(
        home,
        this.#accountId,
        this.#closing.signal,
        async () => {
          const pass = { ...this.#context, server, account: store.accounts.get(this.#accountId) };
          if (reconnected || (this.#surveyedAt === 0 && !continues)) await refreshFolders(pass);
          return this.#pass(pass, mode, continues && !reconnected, interrupted).catch(
            async (error: unknown) => {
              if (!isRefusal(error) || !(await foldersHaveGone(pass).catch(() => false))) throw error;
              this.resurvey();
              return { more: true, downloaded: 0 };
            },
          );
        },
      );
      const moving = mode !== 'look' && store.messages.pendingMoveCount(this.#accountId) > 0;
      if (!more && (!moving || interrupted?.())) return;
      continues = more && downloaded > 0;
      if (!continues) stuck++;
    }
    throw new Problem('server-refused/moves-left');
  }

  async #connection(): Promise<MailServer> {
    const { store, connect, changed } = this.#context;
    this.#closing.signal.throwIfAborted();
    const account = store.accounts.get(this.#accountId);
    if (this.#server?.usable && isDeepStrictEqual(account.server, this.#settings)) return this.#server;
    await this.disconnect();
    this.activity = 'connecting';
    changed();
    const server = await connect(account);
    [this.#server, this.#settings] = [server, account.server];
    this.#closing.signal.throwIfAborted();
    this.activity = 'syncing';
    changed();
    this.resurvey();
    return server;
  }

  async #pass(
    pass: Pass,
    mode: SyncMode,
    continues: boolean,
    interrupted?: () => boolean,
  ): Promise<Pick<Fetched, 'more' | 'downloaded'>> {
    const { store, judge, account, changed } = pass;
    if (mode !== 'look') await recoverMoves(pass);
    else if (store.journal.of(account.id).length > 0) {
      throw new Problem('bad-input/dry-run');
    }

    // After a renumbering, the mail to be moved is found again only by reading the old mail.
    const backlog = mode !== 'finish' || account.firstSyncDone === 1;
    const isWatched = interrupted !== undefined;
    const fetched = await fetchMail(pass, {
      survey: clock.now() - this.#surveyedAt > SURVEY_INTERVAL,
      continues,
      isWatched,
      backlog,
      interrupted: () => interrupted?.() ?? false,
      onProgress: (progress) => {
        [this.activity, this.progress] = ['syncing', progress];
        changed();
      },
    });
    this.#inboxUidNext = fetched.inboxUidNext;
    if (fetched.surveyed) this.#surveyedAt = clock.now();

    if (!fetched.more) {
      await (account.firstSyncDone ? judge.judgeArrivals(account.id, sortableSince()) : judge.catchUp());
      if (mode !== 'look') await returnMail(pass);
      noticeFlood(store, account.id, this.#findSignUps, mode === 'sort');
      if (mode === 'sort') sortMail(store, account.id);
    } else if (!fetched.examplesToCome || (isWatched && clock.now() - this.#trainedAt > TRAINING_INTERVAL)) {
      this.#trainedAt = clock.now();
      const judging = judge.catchUp().catch((error: unknown) => pass.log('judging failed', {}, error));
      // The first verdicts must not compete with the rest of the mail for the processor.
      if (isWatched && account.lastSyncAt === 0) await judging;
    }
    if (mode !== 'look') await runMoves(pass);
    // The mover may have found that a folder's UIDs are void.
    const more = fetched.more ? backlog : store.messages.missing(account.id).length > 0;
    return { ...fetched, more };
  }
}
