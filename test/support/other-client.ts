import { readFileSync } from 'node:fs';
import { ImapFlow } from 'imapflow';

export const withCrlf = (source) =>
  Buffer.from(Buffer.from(source).toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1');

/** A person's other mail client, and the test's view of the truth on the server. */
export class OtherClient {
  #options;
  #client;

  constructor({ port, caFile, user, password }) {
    this.#options = {
      host: '127.0.0.1',
      port,
      secure: true,
      tls: { ca: readFileSync(caFile) },
      auth: { user, pass: password },
      logger: false,
      disableAutoIdle: true,
      disableCompression: true,
    };
  }

  async connection() {
    if (!this.#client?.usable) {
      this.#client = new ImapFlow(this.#options).on('error', () => {});
      await this.#client.connect();
      // A test server may advertise less than it can do; this client must still move only what it names.
      this.#client.capabilities.set('MOVE', true).set('UIDPLUS', true);
      // A provider's double advertises these, but only its proxy understands them.
      for (const name of ['X-GM-EXT-1', 'OBJECTID', 'XLIST']) this.#client.capabilities.delete(name);
    }
    return this.#client;
  }

  async #open(folder, readOnly = false) {
    const client = await this.connection();
    await client.mailboxOpen(folder, { readOnly });
    return client;
  }

  /** Appends a message and gives its UID. */
  async deliver(folder, source, { flags = [], date = undefined } = {}) {
    const client = await this.#open(folder);
    return (await client.append(folder, withCrlf(source), flags, date)).uid;
  }

  /** Gives `{ uid, flags, subject, source, date }` for each message. */
  async list(folder) {
    const client = await this.#open(folder, true);
    if (!client.mailbox.exists) return [];
    const query = { uid: true, flags: true, envelope: true, source: true, internalDate: true };
    const rows = await client.fetchAll('1:*', query);
    return rows.map(({ uid, flags, envelope, source, internalDate }) => ({
      uid,
      flags: [...flags].filter((flag) => flag !== '\\Recent'),
      subject: envelope?.subject ?? '',
      source,
      date: internalDate.getTime(),
    }));
  }

  async subjects(folder) {
    return (await this.list(folder)).map((message) => message.subject);
  }

  async uidOf(folder, subject) {
    return (await this.list(folder)).find((message) => message.subject === subject).uid;
  }

  async folders() {
    return (await (await this.connection()).list()).map((folder) => folder.path);
  }

  async create(folder) {
    await (await this.connection()).mailboxCreate(folder);
  }

  async move(folder, uid, target) {
    await (await this.#open(folder)).messageMove([uid].flat(), target, { uid: true });
  }

  async copy(folder, uid, target) {
    await (await this.#open(folder)).messageCopy([uid].flat(), target, { uid: true });
  }

  async flag(folder, uid, flags) {
    await (await this.#open(folder)).messageFlagsAdd([uid].flat(), flags, { uid: true });
  }

  async unflag(folder, uid, flags) {
    await (await this.#open(folder)).messageFlagsRemove([uid].flat(), flags, { uid: true });
  }

  async purge(folder, uid) {
    await (await this.#open(folder)).messageDelete([uid].flat(), { uid: true });
  }

  close() {
    this.#client?.close();
  }
}
