import { Flag } from '../../../shared/flags.ts';
import { Problem } from '../../../shared/problem.ts';
import type { MailServer, RemoteMessage, UidMap } from '../../imap/mail-server.ts';

interface MemoryFolder {
  uidNext: number;
  messages: Map<number, RemoteMessage>;
}

const countsOf = ({ uidNext, messages }: MemoryFolder) => ({ uidValidity: 1, uidNext, count: messages.size });

/** A mailbox held in memory, to which any number of connections can be made. */
export class MemoryMailbox {
  readonly #folders = new Map<string, MemoryFolder>();
  readonly #listeners = new Set<() => void>();

  constructor(paths: string[]) {
    for (const path of paths) this.#create(path);
  }

  deliver(path: string, message: Pick<RemoteMessage, 'source' | 'flags' | 'receivedAt'>): number {
    const folder = this.#folder(path);
    const uid = folder.uidNext++;
    folder.messages.set(uid, { ...message, uid, size: message.source.length });
    for (const listener of this.#listeners) listener();
    this.#listeners.clear();
    return uid;
  }

  /** What opening a message in another client does. */
  markRead(path: string, uid: number): void {
    this.#folder(path).messages.get(uid)!.flags |= Flag.seen;
  }

  connect(): MailServer {
    let open = this.#folder('INBOX');
    const named = (uids: number[]) => uids.flatMap((uid) => open.messages.get(uid) ?? []);
    const copy = (uids: number[], target: string): UidMap =>
      new Map(named(uids).map((message) => [message.uid, this.deliver(target, message)]));
    const remove = (uids: number[]) => uids.forEach((uid) => open.messages.delete(uid));
    const answer = <Result>(work: () => Result) => Promise.resolve().then(work);

    return {
      can: { move: false, expungeByUid: true, idle: true },
      usable: true,
      listFolders: () =>
        answer(() =>
          [...this.#folders].map(([path, folder]) => ({
            path,
            name: path,
            topLevel: true,
            flags: new Set(),
            status: countsOf(folder),
          })),
        ),
      createFolder: (name) => answer(() => this.#create(name)),
      open: (path) => answer(() => ({ ...countsOf((open = this.#folder(path))), modseq: null })),
      uidsFrom: (first, last = Infinity) =>
        answer(() => [...open.messages.keys()].filter((uid) => uid >= first && uid <= last)),
      fetch: (uids, maxBytes) =>
        answer(() =>
          named(uids).map((message) => ({ ...message, source: message.source.subarray(0, maxBytes) })),
        ),
      flagsSince: () => answer(() => (uid: number) => open.messages.get(uid)?.flags),
      fetchParts: (wanted) =>
        answer(() => new Map(named(wanted.map(({ uid }) => uid)).map(({ uid, source }) => [uid, source]))),
      attachments: () => answer(() => []),
      setKeywords: (uids, add, remove) =>
        answer(() => {
          for (const message of named(uids)) message.flags = (message.flags & ~remove) | add;
          return add | remove;
        }),
      // No other Mailsift can reach it.
      setClaim: () => answer(() => false),
      claimsOn: () => answer(() => new Map<number, string[]>()),
      move: () => Promise.reject(new Problem('server-refused/no-move')),
      copy: (uids, target) => answer(() => copy(uids, target)),
      removeOriginals: (uids) => answer(() => remove(uids)),
      watch: (onChange) => void this.#listeners.add(onChange),
      close: () => answer(() => {}),
    };
  }

  #create(path: string): void {
    if (!this.#folders.has(path)) this.#folders.set(path, { uidNext: 1, messages: new Map() });
  }

  #folder(path: string): MemoryFolder {
    const folder = this.#folders.get(path);
    if (!folder) throw new Problem('server-refused/no-folder', { path });
    return folder;
  }
}
