import { randomBytes } from 'node:crypto';
import { Flag, KEYWORDS_OF } from '../../shared/flags.ts';
import { reportOf } from '../../shared/problem.ts';
import { folderMeanings } from './folder-roles.ts';
import { ignoreRefusal } from './imap-problem.ts';
import type { MailServer, RemoteMessage, TrialTools } from './mail-server.ts';

/** It names no address, host, path or folder, and quotes no server, so it is safe to publish. */
export interface Check {
  name: string;
  state: 'ok' | 'note' | 'failed';
  detail: string;
}

export type Finding = Omit<Check, 'name'>;

/** What a trial will write. */
export interface TrialPlan {
  folders: [from: string, to: string];
  messages: number;
  /** Where folders are labels, a message outlives its folder, and only Trash gets rid of it. */
  endsInTrash: boolean;
}

const MESSAGES = 5;
const PART_BYTES = 1024;
const WHOLE_BYTES = 64 * 1024;
const HOUR = 3_600_000;

const ok = (detail: string): Finding => ({ state: 'ok', detail });
const note = (detail: string): Finding => ({ state: 'note', detail });
const failed = (detail: string): Finding => ({ state: 'failed', detail });
const uidsOf = (rows: RemoteMessage[]) => rows.map(({ uid }) => uid);

/** Tries a server on made-up messages, which it tells from all others by a random mark. */
class Trial {
  readonly #server: MailServer;
  readonly #tools: TrialTools;
  readonly #mark: string;
  /** The paths of the folders made so far. */
  readonly #made: string[] = [];
  #before: RemoteMessage[] = [];
  #after: RemoteMessage[] = [];

  constructor(server: MailServer, tools: TrialTools, mark: string) {
    [this.#server, this.#tools, this.#mark] = [server, tools, mark];
  }

  #numberOf({ source }: RemoteMessage): string | undefined {
    return new RegExp(`^Subject: Mailsift test ${this.#mark} (\\d+)`, 'm').exec(
      source.toString('latin1'),
    )?.[1];
  }

  /** Opens a folder, and gives the trial's messages in it and how many others it holds. */
  async #look(path: string, mode: 'read' | 'write') {
    const { count } = await this.#server.open(path, mode);
    const rows = await this.#server.fetch(await this.#server.uidsFrom(1), WHOLE_BYTES);
    const own = rows.filter((row) => this.#numberOf(row));
    return { own, others: count - own.length };
  }

  async setUp(names: string[], address: string): Promise<Finding> {
    for (const name of names) {
      await this.#server.createFolder(name);
      const folder = (await this.#server.listFolders(false)).find((listed) => listed.name === name);
      if (!folder) return failed('a folder that was made is not listed');
      this.#made.push(folder.path);
    }
    for (let number = 1; number <= MESSAGES; number++) {
      const receivedAt = Date.now() - number * HOUR;
      const lines = [
        `From: ${address}`,
        `To: ${address}`,
        `Subject: Mailsift test ${this.#mark} ${number}`,
        `Date: ${new Date(receivedAt).toUTCString()}`,
        `Message-ID: <${this.#mark}.${number}@mailsift.invalid>`,
        '',
        ...Array<string>(40 + number).fill(
          'Mailsift made this message to try the server. It can be deleted.',
        ),
        '',
      ];
      await this.#tools.append(this.#made[0], Buffer.from(lines.join('\r\n')), receivedAt);
    }
    this.#before = (await this.#look(this.#made[0], 'write')).own;
    const found = `${this.#before.length} of ${MESSAGES} test messages stored`;
    return this.#before.length === MESSAGES ? ok(found) : failed(found);
  }

  async partialFetch(): Promise<Finding> {
    const [whole] = this.#before;
    const [part] = await this.#server.fetch([whole.uid], PART_BYTES);
    if (!part?.source.equals(whole.source.subarray(0, PART_BYTES))) return failed('gives other bytes');
    const [after] = await this.#server.fetch([whole.uid], 0);
    return after.flags & Flag.seen
      ? failed('marks mail as read')
      : ok('gives the start, and leaves mail unread');
  }

  async keywords(): Promise<Finding> {
    const [{ uid }] = this.#before;
    await this.#server.setKeywords([uid], KEYWORDS_OF.spam, 0);
    const { own } = await this.#look(this.#made[0], 'write');
    return own.some(({ flags }) => flags & Flag.markedSpam)
      ? ok('kept')
      : note('not kept, so other programs see a correction only by its folder');
  }

  async move(): Promise<Finding> {
    const [server, [from, to], uids] = [this.#server, this.#made, uidsOf(this.#before)];
    await server.open(from, 'write');
    const claimed = await (server.can.move ? server.move(uids, to) : server.copy(uids, to));
    this.#after = (await this.#look(to, 'read')).own;
    if (this.#after.length !== MESSAGES) return failed(`${this.#after.length} of ${MESSAGES} arrived`);
    if (!server.can.move) {
      await server.open(from, 'write');
      await server.removeOriginals(uids);
    }
    const left = (await this.#look(from, 'read')).own;
    if (left.some(({ flags }) => !(flags & Flag.deleted))) return failed('the originals stay');
    const done = `${MESSAGES} arrived by ${server.can.move ? 'MOVE' : 'COPY'}`;
    if (left.length > 0) return note(`${done}; the originals stay, flagged as deleted`);
    const paired = this.#before.every((row) => claimed.get(row.uid) === this.#copyOf(row)?.uid);
    return paired
      ? ok(done)
      : note(`${done}; their new UIDs are wrong or missing, so Mailsift looks for them`);
  }

  #copyOf(original: RemoteMessage): RemoteMessage | undefined {
    return this.#after.find((row) => this.#numberOf(row) === this.#numberOf(original));
  }

  stability(): Finding {
    const changes = Object.entries({
      bytes: this.#before.some((row) => !this.#copyOf(row)?.source.equals(row.source)),
      dates: this.#before.some((row) => this.#copyOf(row)?.receivedAt !== row.receivedAt),
    }).flatMap(([what, changed]) => (changed ? [what] : []));
    return changes.length === 0
      ? ok('a move keeps bytes and dates')
      : note(`a move changes ${changes.join(' and ')}`);
  }

  /** A folder into which anything else has come is left, with that mail in it. */
  async cleanUp(trash: string | undefined): Promise<Finding> {
    const server = this.#server;
    let kept = 0;
    for (const path of this.#made) {
      const { own } = await this.#look(path, 'write');
      if (own.length > 0 && trash) await server.move(uidsOf(own), trash);
      else if (own.length > 0) await server.removeOriginals(uidsOf(own)).catch(ignoreRefusal);
      if ((await this.#look(path, 'read')).others > 0) kept++;
      else await this.#tools.deleteFolder(path);
    }
    if (kept > 0) return note('other mail came into a test folder, so that folder was left');
    return ok(this.#made.length > 0 ? 'the test folders are gone' : 'nothing was made');
  }
}

/** Tries what sorting needs of a server, in folders of its own. `announce` is called before anything is written. */
export async function tryServer(
  server: MailServer,
  address: string,
  announce: (plan: TrialPlan) => void,
): Promise<Check[]> {
  if (!server.trial) return [];
  const listed = await server.listFolders(false);
  const hasLabels = server.can.move && listed.some(({ flags }) => flags.has('\\All'));
  const [trash] =
    [...folderMeanings(listed, new Map())].find(([, { role }]) => hasLabels && role === 'trash') ?? [];
  const mark = randomBytes(4).toString('hex');
  const folders: TrialPlan['folders'] = [`Mailsift-${mark}-a`, `Mailsift-${mark}-b`];
  announce({ folders, messages: MESSAGES, endsInTrash: trash !== undefined });

  const trial = new Trial(server, server.trial, mark);
  const checks: Check[] = [];
  async function passes(name: string, step: () => Finding | Promise<Finding>): Promise<boolean> {
    const finding = await Promise.resolve()
      .then(step)
      .catch((error: unknown) => failed(reportOf(error).code));
    checks.push({ name, ...finding });
    return finding.state !== 'failed';
  }
  if (await passes('test folders', () => trial.setUp(folders, address))) {
    await passes('partial fetch', () => trial.partialFetch());
    await passes('keywords', () => trial.keywords());
    if (await passes('move', () => trial.move())) await passes('stable bytes', () => trial.stability());
  }
  await passes('clean-up', () => trial.cleanUp(trash));
  return checks;
}
