import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FetchMessageObject, ImapFlow, SearchObject } from 'imapflow';
import type { Secret, ServerSettings } from '../../shared/accounts.ts';
import { Flag, KEYWORDS } from '../../shared/flags.ts';
import { Problem } from '../../shared/problem.ts';
import { fetchAround, mayBeOneMessage } from './fetch-around.ts';
import { CLIENT_INFO, imapClient } from './imap-client.ts';
import { imapProblem, isRefusal } from './imap-problem.ts';
import { attachmentsOf, flagBit, flagBits, uidSet, withoutConflict } from './imap-values.ts';
import { claimantsIn, claimKeyword, KEYWORD_NAMES } from './keywords.ts';
import type {
  MailServer,
  OpenFolder,
  RemoteFolder,
  RemoteMessage,
  Unfinished,
  TrialTools,
  UidMap,
} from './mail-server.ts';
import { fetchParts } from './message-parts.ts';
import { messageLimit, stretches } from './message-limit.ts';

/** A connection that says nothing for this long is given up. */
const SILENCE_MS = 45_000;
const LOGOUT_WAIT_MS = 500;
/** Without CONDSTORE, a folder up to this size gives all its flags in one round trip. */
const SMALL_FOLDER = 1000;
/** Where that takes many commands, the flags of older mail are read no more often than this. */
const OLD_FLAGS_MS = 600_000;
/** A list of UIDs that came short is asked for again in parts no smaller than this. */
const SMALLEST_STRETCH = 100;

const ROWS_A_TURN = 40;

type Untyped = { run(command: string, ...args: unknown[]): Promise<unknown> };

/** A quick server's whole answer would otherwise be read in one turn of the event loop. */
async function collect(answer: AsyncIterable<FetchMessageObject>): Promise<FetchMessageObject[]> {
  const rows: FetchMessageObject[] = [];
  for await (const row of answer) if (rows.push(row) % ROWS_A_TURN === 0) await nextTurn();
  return rows;
}

export async function connectImap(
  settings: ServerSettings,
  secret: Secret,
  silenceMs = SILENCE_MS,
): Promise<MailServer> {
  const server = new ImapServer(settings, secret, silenceMs);
  try {
    await server.logIn();
  } catch (error) {
    await server.close();
    throw error;
  }
  return server;
}

class ImapServer implements MailServer {
  readonly #client: ImapFlow;
  readonly #host: string;
  /** imapflow answers `false` for many failures and tells only its logger why. */
  #lastError: unknown;
  #onChange: (() => void) | null = null;
  readonly #oldFlagsReadAt = new Map<string, number>();

  constructor(settings: ServerSettings, secret: Secret, silenceMs: number) {
    this.#host = settings.host;
    this.#client = imapClient(settings, secret, silenceMs, (error) => (this.#lastError = error));
    const changed = () => this.#onChange?.();
    this.#client.on('close', changed).on('exists', changed).on('expunge', changed).on('flags', changed);
  }

  get can() {
    const has = (name: string) =>
      this.#client.capabilities.has(name) || this.#client.enabled.has('IMAP4REV2');
    return { move: has('MOVE'), expungeByUid: has('UIDPLUS'), idle: has('IDLE') };
  }

  get usable(): boolean {
    return this.#client.usable;
  }

  get #limit(): number {
    return messageLimit(this.#client.capabilities.keys());
  }

  get #count(): number {
    return this.#client.mailbox ? this.#client.mailbox.exists : 0;
  }

  readonly trial: TrialTools = {
    append: async (path, source, receivedAt) =>
      void (await this.#ask((client) => client.append(path, source, [], new Date(receivedAt)))),
    deleteFolder: async (path) => {
      // imapflow would send CLOSE first, which expunges, if the folder were open for writing.
      await this.open('INBOX', 'read');
      await this.#ask((client) => client.mailboxDelete(path));
    },
  };

  async #ask<T>(command: (client: ImapFlow) => Promise<T | false | undefined>): Promise<T> {
    this.#lastError = undefined;
    this.#onChange = null;
    let answer;
    try {
      answer = await command(this.#client);
    } catch (error) {
      throw imapProblem(error, this.#host);
    }
    if (answer === false || answer === undefined) throw imapProblem(this.#lastError, this.#host);
    return answer;
  }

  async logIn(): Promise<void> {
    await this.#ask(async (client) => {
      await client.connect();
      // NetEase refuses to open a folder until it has had ID after the login.
      await (client as unknown as Untyped).run('ID', CLIENT_INFO);
      return true;
    });
  }

  async listFolders(withStatus: boolean): Promise<RemoteFolder[]> {
    const statusQuery = withStatus ? { messages: true, uidNext: true, uidValidity: true } : undefined;
    const listed = await this.#ask((client) => client.list({ statusQuery }));
    // Taken at its word, such a listing would mean that all the mail has gone.
    if (!listed.some(({ path }) => path === 'INBOX'))
      throw new Problem('server-refused/no-inbox', { host: this.#host });
    return listed
      .filter(({ flags }) => !flags.has('\\Noselect') && !flags.has('\\NonExistent'))
      .map(({ path, name, parent, flags, status }) => ({
        path,
        name,
        // QQ keeps all the folders that it did not make itself under one of its own.
        topLevel: parent.every((part) => /^(INBOX|\[.*\]|其他文件夹)$/i.test(part)),
        flags,
        status: status?.uidNext
          ? { uidValidity: Number(status.uidValidity), uidNext: status.uidNext, count: status.messages ?? 0 }
          : null,
        count: status?.messages,
      }));
  }

  async createFolder(name: string): Promise<void> {
    await this.#ask((client) => client.mailboxCreate(name));
  }

  async open(path: string, mode: 'read' | 'write'): Promise<OpenFolder> {
    const folder = await this.#ask((client) => client.mailboxOpen(path, { readOnly: mode === 'read' }));
    // Mail could be copied out of it, but never removed.
    if (mode === 'write' && folder.readOnly)
      throw new Problem('server-refused/read-only', { host: this.#host, path });
    const { exists: count, highestModseq, noModseq } = folder;
    const tracksChanges = highestModseq && !noModseq && this.#client.enabled.has('CONDSTORE');
    // Some servers leave UIDNEXT out.
    const uidNext = folder.uidNext || ((await this.uidsFrom(1)).at(-1) ?? 0) + 1;
    return {
      uidValidity: Number(folder.uidValidity),
      uidNext,
      guessesUidNext: !folder.uidNext,
      count,
      modseq: tracksChanges ? String(highestModseq) : null,
    };
  }

  #search(query: SearchObject): Promise<number[]> {
    return this.#ask(async (client) => (await client.search(query, { uid: true })) as number[] | false);
  }

  /** Searches the folder a stretch at a time. `newestOnly` stops at the first stretch without a match. */
  async #searchBy(size: number, query: SearchObject, newestOnly = false): Promise<number[]> {
    if (this.#count <= size) return this.#search(query);
    const found = new Set<number>();
    for (const seq of stretches(() => this.#count, size)) {
      const uids = await this.#search({ seq, ...query });
      if (newestOnly && uids.length === 0) break;
      for (const uid of uids) found.add(uid);
    }
    return [...found].sort((a, b) => a - b);
  }

  async uidsFrom(first: number, last = Infinity): Promise<number[]> {
    if (this.#count === 0) return [];
    if (first > 1 || last < Infinity) {
      // A search in stretches ends at the first without a match, so it must take in the newest mail.
      const end = last < Infinity && this.#count <= this.#limit ? last : '*';
      const found = await this.#searchBy(this.#limit, { uid: `${first}:${end}` }, true);
      // `n:*` names the last message even when its UID is below n.
      return found.filter((uid) => uid >= first && uid <= last);
    }
    const uids = await this.#searchBy(this.#limit, { all: true });
    if (uids.length >= this.#count) return uids;
    // Taken at its word, a list that was cut short would mean that the rest has gone.
    return this.#searchBy(Math.min(Math.max(uids.length, SMALLEST_STRETCH), this.#limit), { all: true });
  }

  async fetch(uids: number[], maxBytes: number): Promise<RemoteMessage[]> {
    if (uids.length === 0) return [];
    const rows = await fetchAround(
      uids.slice(0, this.#limit),
      (part) => this.#fetch(part, maxBytes),
      () => this.uidsFrom(1),
    );
    return rows.concat(await this.fetch(uids.slice(this.#limit), maxBytes));
  }

  async #fetch(uids: number[], maxBytes: number): Promise<RemoteMessage[]> {
    const query = {
      uid: true,
      flags: true,
      size: true,
      internalDate: true,
      source: maxBytes > 0 && { maxLength: maxBytes },
    };
    const rows = await this.#ask((client) => collect(client.fetch(uidSet(uids), query, { uid: true })));
    // Other clients' flag changes arrive as rows too, and so may an empty shell of a message just expunged.
    const wanted = new Set(uids);
    return rows
      .filter(
        ({ size, source }) => size !== undefined && (maxBytes === 0 || source?.length || (source && !size)),
      )
      .filter(({ uid }) => wanted.delete(uid))
      .map((row) => ({
        uid: row.uid,
        flags: flagBits(row.flags),
        size: row.size ?? 0,
        receivedAt: new Date(row.internalDate ?? NaN).getTime() || Date.now(),
        source: row.source?.subarray(0, maxBytes) ?? Buffer.alloc(0),
      }));
  }

  #keywordNames(bits: number): string[] {
    const { mailbox } = this.#client;
    return [...(mailbox ? mailbox.flags : [])].filter((name) => flagBit(name) & bits);
  }

  async flagsSince(modseq: string | null): Promise<(uid: number) => number | undefined> {
    if (modseq === null && this.#count > SMALL_FOLDER && this.#count <= this.#limit)
      return this.#searchFlags();
    try {
      return await this.#fetchFlags(modseq);
    } catch (error) {
      // A search reads no message, so a broken one does not spoil it.
      if (mayBeOneMessage(error)) return this.#searchFlags();
      throw error;
    }
  }

  async #fetchFlags(modseq: string | null): Promise<(uid: number) => number | undefined> {
    const path = this.#client.mailbox ? this.#client.mailbox.path : '';
    const withOld = modseq !== null || Date.now() - (this.#oldFlagsReadAt.get(path) ?? 0) > OLD_FLAGS_MS;
    const whole = this.#count <= this.#limit;
    const options = { uid: whole, changedSince: modseq === null ? undefined : BigInt(modseq) };
    const bits = new Map<number, number>();
    for (const range of whole ? ['1:*'] : stretches(() => this.#count, this.#limit)) {
      const rows = await this.#ask((client) => client.fetchAll(range, { uid: true, flags: true }, options));
      for (const row of rows) bits.set(row.uid, flagBits(row.flags));
      if (!withOld) break;
    }
    if (withOld) this.#oldFlagsReadAt.set(path, Date.now());
    return (uid) => bits.get(uid);
  }

  async #searchFlags(): Promise<(uid: number) => number> {
    const bits = new Map<number, number>();
    // A few searches are far smaller than a row for every message. Most mail is read, so ask for the rest.
    const searches: [number, SearchObject][] = [
      [Flag.seen, { seen: false }],
      [Flag.flagged, { flagged: true }],
      [Flag.answered, { answered: true }],
      [Flag.deleted, { deleted: true }],
      ...this.#keywordNames(KEYWORDS).map((keyword): [number, SearchObject] => [
        flagBit(keyword),
        { keyword },
      ]),
    ];
    for (const [bit, query] of searches) {
      for (const uid of await this.#searchBy(this.#limit, query)) bits.set(uid, (bits.get(uid) ?? 0) | bit);
    }
    return (uid) => withoutConflict((bits.get(uid) ?? 0) ^ Flag.seen);
  }

  fetchParts(messages: Unfinished[]): Promise<Map<number, Buffer>> {
    return fetchParts(
      (uids, query) => this.#ask((client) => client.fetchAll(uidSet(uids), query, { uid: true })),
      messages,
    );
  }

  async attachments(uid: number) {
    const [row] = await this.#ask((client) =>
      client.fetchAll(String(uid), { bodyStructure: true }, { uid: true }),
    );
    return row?.bodyStructure ? attachmentsOf(row.bodyStructure) : [];
  }

  /** False where the folder does not keep these keywords. */
  async #store(
    command: 'messageFlagsAdd' | 'messageFlagsRemove',
    uids: number[],
    names: string[],
  ): Promise<boolean> {
    if (names.length === 0 || !names.every((name) => this.#keeps(name))) return names.length === 0;
    try {
      return await this.#ask((client) => client[command](uidSet(uids), names, { uid: true }));
    } catch (error) {
      if (isRefusal(error)) return false;
      throw error;
    }
  }

  #keeps(keyword: string): boolean {
    const allowed = this.#client.mailbox ? this.#client.mailbox.permanentFlags : undefined;
    return !allowed || allowed.has('\\*') || allowed.has(keyword);
  }

  async setKeywords(uids: number[], add: number, remove: number): Promise<number> {
    const added = [...KEYWORD_NAMES].filter(([bit, name]) => bit & add && this.#keeps(name));
    const removed = this.#keywordNames(remove).filter((name) => this.#keeps(name));
    if (!(await this.#store('messageFlagsRemove', uids, removed))) return 0;
    const isAdded = await this.#store(
      'messageFlagsAdd',
      uids,
      added.map(([, name]) => name),
    );
    return added.reduce((bits, [bit]) => (isAdded ? bits | bit : bits), remove);
  }

  setClaim(uids: number[], name: string, claimed: boolean): Promise<boolean> {
    return this.#store(claimed ? 'messageFlagsAdd' : 'messageFlagsRemove', uids, [claimKeyword(name)]);
  }

  async claimsOn(uids: number[]): Promise<Map<number, string[]>> {
    const rows = await this.#ask((client) =>
      client.fetchAll(uidSet(uids), { uid: true, flags: true }, { uid: true }),
    );
    return new Map(rows.map(({ uid, flags }) => [uid, claimantsIn(flags)]));
  }

  async #transfer(command: 'messageMove' | 'messageCopy', uids: number[], target: string): Promise<UidMap> {
    const { uidMap } = await this.#ask((client) => client[command](uidSet(uids), target, { uid: true }));
    // imapflow passes "some of the messages no longer exist" as a success, though nothing may have been done.
    if (!uidMap && this.#lastError) throw imapProblem(this.#lastError, this.#host);
    return uidMap ?? new Map<number, number>();
  }

  async move(uids: number[], target: string): Promise<UidMap> {
    // Without MOVE imapflow would copy and expunge by itself, which can destroy other mail.
    if (!this.can.move) throw new Error('This server has no MOVE.');
    return this.#transfer('messageMove', uids, target);
  }

  async copy(uids: number[], target: string): Promise<UidMap> {
    const { mailbox } = this.#client;
    // The originals could never be removed.
    if (
      mailbox &&
      mailbox.permanentFlags &&
      ![...mailbox.permanentFlags].some((name) => flagBit(name) === Flag.deleted)
    )
      throw new Problem('server-refused/read-only', { host: this.#host, path: mailbox.path });
    return this.#transfer('messageCopy', uids, target);
  }

  async removeOriginals(uids: number[]): Promise<void> {
    await this.#ask((client) =>
      this.can.expungeByUid
        ? client.messageDelete(uidSet(uids), { uid: true })
        : client.messageFlagsAdd(uidSet(uids), ['\\Deleted'], { uid: true }),
    );
  }

  watch(onChange: () => void): void {
    this.#onChange = onChange;
    this.#client.idle().catch(onChange);
  }

  async close(): Promise<void> {
    this.#onChange = null;
    const impatience = setTimeout(() => this.#client.close(), LOGOUT_WAIT_MS);
    if (this.usable) await this.#client.logout().catch(() => {});
    clearTimeout(impatience);
    this.#client.close();
  }
}
