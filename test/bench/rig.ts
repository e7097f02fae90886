import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDovecot } from '../support/dovecot.ts';
import { ELECTRON, ROOT } from '../support/launch.ts';
import { counted } from './figures.ts';
import { byKind, copiesOf, type Kind, type Letter, readCorpora } from './mail.ts';
import { type Run, timed } from './programs.ts';

/** The command line as a person starts it, launcher included. */
export const MAILSIFT = [ELECTRON, join(ROOT, 'build', 'mailsift.js')];
export const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

export type Server = Awaited<ReturnType<typeof startDovecot>>;

/** Mail to time with, and the account that holds it. */
export interface Sample {
  /** How many messages there are, and how many of them differ. */
  title: string;
  count: number;
  letters: Letter[];
  address: string;
}

interface Settings {
  runs: number;
  messages: number;
}

/** The server, the mail and the scratch folder that all rows share. Each part is made when first asked for. */
export class Rig {
  readonly corpora: string[];
  readonly corpus: Letter[];
  readonly server: Server;
  readonly runs: number;
  readonly messages: number;
  readonly #root = mkdtempSync(join(tmpdir(), 'mailsift-bench-'));
  readonly #made = new Map<string, Promise<unknown>>();

  static async start(corpora: string[], settings: Settings): Promise<Rig> {
    return new Rig(corpora, await readCorpora(corpora, settings.messages), await startDovecot(), settings);
  }

  constructor(corpora: string[], corpus: Letter[], server: Server, { runs, messages }: Settings) {
    this.corpora = corpora;
    this.corpus = corpus;
    this.server = server;
    this.runs = runs;
    this.messages = messages;
  }

  once<Part>(name: string, make: () => Promise<Part>): Promise<Part> {
    if (!this.#made.has(name)) this.#made.set(name, make());
    return this.#made.get(name) as Promise<Part>;
  }

  folder(): string {
    return mkdtempSync(join(this.#root, 'f'));
  }

  mailsift(home: string, args: string[], options: { input?: Buffer; cwd?: string } = {}): Promise<Run> {
    return timed([...MAILSIFT, ...args], { ...options, home, env: AS_NODE });
  }

  /** Fills an account's Inbox and Junk, has the server index them, and gives its address. */
  mailbox(name: string, count: number, letters = this.corpus, server = this.server): Promise<string> {
    return this.once(`mailbox ${name}`, async () => {
      const address = `${name}@bench.example`;
      for (const [folder, isJunk] of Object.entries({ INBOX: false, Junk: true })) {
        const sources = copiesOf(letters, count).filter(({ spam }) => spam === isJunk);
        server.fill(
          address,
          folder,
          sources.map(({ source }) => source),
          { seen: true },
        );
      }
      const client = await server.mailbox(address).connection();
      for (const folder of ['INBOX', 'Junk']) {
        const { exists } = await client.mailboxOpen(folder, { readOnly: true });
        if (exists > 0) await client.fetchAll('1:*', { size: true, internalDate: true });
      }
      server.mailbox(address).close();
      return address;
    });
  }

  ordinaryMailbox(): Promise<string> {
    return this.mailbox('ordinary', this.messages);
  }

  /** The ordinary mailbox, or one with a single kind of mail. Null if the corpora have none of that. */
  async sample(kind?: Kind): Promise<Sample | null> {
    const letters = kind ? (await this.once('kinds', () => byKind(this.corpus))).get(kind) : this.corpus;
    if (!letters) return null;
    const count = kind === 'heavy HTML' ? Math.ceil(this.messages / 5) : this.messages;
    const address = await (kind
      ? this.mailbox(kind.replace(' ', '-').toLowerCase(), count, letters)
      : this.ordinaryMailbox());
    const title = `${counted(count)} ${kind ?? 'mixed'} messages (${counted(Math.min(count, letters.length))} different)`;
    return { title, count, letters, address };
  }

  largeMailbox(): Promise<string> {
    return this.mailbox('large', 10 * this.messages);
  }

  /** A new data folder with these accounts, not yet synced. */
  async home(addresses: string[], port = this.server.port, server = this.server): Promise<string> {
    const home = this.folder();
    const login = ['--ca', server.caFile, '--password-command', `echo ${server.password}`];
    for (const address of addresses) {
      await this.mailsift(home, [
        'account',
        'add',
        address,
        '--host',
        server.host,
        '--port',
        `${port}`,
        ...login,
      ]);
    }
    return home;
  }

  async syncedHome(address: string): Promise<string> {
    const home = await this.home([address]);
    await this.mailsift(home, ['sync']);
    return home;
  }

  /** A copy of a data folder that has learnt a mailbox, by default the ordinary one. */
  async trainedHome(given?: string): Promise<string> {
    const address = given ?? (await this.ordinaryMailbox());
    const original = await this.once(`trained ${address}`, () => this.syncedHome(address));
    const home = this.folder();
    cpSync(original, home, { recursive: true });
    return home;
  }

  /** A sample's messages as files, in the folders `spam` and `good`. */
  files({ address, letters, count }: Sample): Promise<{ cwd: string; names: string[] }> {
    return this.once(`files ${address}`, async () => {
      const cwd = this.folder();
      for (const label of ['spam', 'good']) mkdirSync(join(cwd, label));
      const names = Array.from(copiesOf(letters, count), ({ spam, source }, at) => {
        const name = join(spam ? 'spam' : 'good', `${at}`);
        writeFileSync(join(cwd, name), source);
        return name;
      });
      return { cwd, names };
    });
  }

  async stop(): Promise<void> {
    await this.server.stop();
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 5 });
  }
}
