import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { DATABASE_FILE } from '../../main/engine/data-folder.ts';
import { openEngine } from '../../main/engine/engine.ts';
import { startCyrus } from './cyrus.ts';
import { CAPABILITIES, startDovecot } from './dovecot.ts';
import { startProxy, WRITES } from './imap-proxy.ts';

/** Mail from here is blocked, so that what Mailsift moves by itself does not depend on a model. */
export const BLOCKED_DOMAIN = 'blocked.example';

/** A small message. It is from the blocked domain when its subject starts with "spam". */
export function letter(subject) {
  const name = subject.replaceAll(/\W/g, '-');
  const domain = subject.startsWith('spam') ? BLOCKED_DOMAIN : 'friends.example';
  return `From: ${name}@${domain}\nSubject: ${subject}\nMessage-ID: <${name}@${domain}>\n\nAbout ${subject}.\n`;
}

export const isLive = ({ flags }) => !flags.includes('\\Deleted');

export const until = (read) => expect.poll(read, { timeout: 90_000, interval: 25 });

/** A server of one of the `CAPABILITIES` kinds, or Cyrus, behind a proxy. */
export async function startServer(kind, options = {}) {
  const server =
    kind === 'cyrus'
      ? await startCyrus('ann')
      : await startDovecot({ capability: CAPABILITIES[kind], ...options });
  const proxy = await startProxy(server);
  const stopProxy = proxy.stop;
  const reset = () => {
    proxy.intercept = () => undefined;
    proxy.translate = (command) => command;
    // Dovecot names the new UIDs even where it does not advertise UIDPLUS.
    proxy.rewrite = (line) => (kind === 'neither' ? line.replace(/\[COPYUID [^\]]*\] /, '') : line);
  };
  reset();
  return Object.assign(proxy, {
    kind,
    reset,
    direct: server,
    path: (name) => (kind === 'cyrus' && name !== 'INBOX' ? `INBOX.${name}` : name),
    stop: () => stopProxy().then(server.stop),
  });
}

let usersMade = 0;

/** An engine on a data folder of its own, which can be restarted. */
export async function startMailsift(options = {}) {
  const home = mkdtempSync(join(tmpdir(), 'mailsift-sync-'));
  const open = () => openEngine({ home, openBrowser: async () => {}, ...options });
  const mailsift = {
    home,
    engine: await open(),
    connect: (server, user = `user${++usersMade}`, settings = {}) =>
      connect(mailsift, server, user, settings),
    query(sql, ...values) {
      const database = new Sqlite(join(home, DATABASE_FILE));
      try {
        return database.prepare(sql).all(...values);
      } finally {
        database.close();
      }
    },
    async restart() {
      await mailsift.engine.close();
      mailsift.engine = await open();
    },
    async stop() {
      await mailsift.engine.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  await mailsift.engine.requests.updateSettings({ sharing: false });
  await mailsift.engine.requests.addSender({ accountId: null, pattern: BLOCKED_DOMAIN, kind: 'block' });
  return mailsift;
}

/** Adds an account, and gives the means to drive it and to compare it with its server. */
async function connect(mailsift, server, user, settings) {
  const address = `${user}@example.org`;
  const { accountId: id } = await mailsift.engine.requests.addAccount({
    address,
    server: { ...server.settings(user), ...settings },
    login: { kind: 'command', command: `echo ${server.password}` },
    moving: true,
  });
  const other = server.mailbox(user);
  const account = {
    id,
    user,
    address,
    other,
    deliver: (folder, subject, options) => other.deliver(server.path(folder), letter(subject), options),
    subjects: async (folder) =>
      (await other.list(server.path(folder))).filter(isLive).map(({ subject }) => subject),
    rows: () => mailsift.engine.listAll(id),
    counts: () => mailsift.engine.counts(id),
    row: async (subject) => (await account.rows()).find((row) => row.subject === subject),
    status: async () => (await mailsift.engine.accounts()).find((status) => status.id === id),
    log: async () =>
      (await mailsift.engine.requests.activity({ accountId: id, offset: 0, limit: 500 })).entries,
    mark: async (subject, label) =>
      mailsift.engine.requests.mark({ ids: [(await account.row(subject)).id], label }),

    /** What has been learnt since the first sync, as "subject: label from source". */
    lessons: () =>
      mailsift
        .query(
          `SELECT subject, label, source FROM examples JOIN contents c USING (fingerprint)
           WHERE task = ? AND label IS NOT NULL AND source != 'folder' ORDER BY subject`,
          address,
        )
        .map(({ subject, label, source }) => `${subject}: ${label} from ${source}`),

    /** Gives the failure, if there was one. */
    trySync: async (mode = 'sort') => (await mailsift.engine.sync([id], mode)).get(id),

    /** Gives the commands that were sent. */
    async sync(mode = 'sort') {
      server.commands.length = 0;
      expect(await account.trySync(mode)).toBeUndefined();
      return server.commands.splice(0);
    },

    /** Mailsift lists what the server holds, has nothing left to do, and another sync changes nothing. */
    async expectInStep() {
      const stored = async () => ({
        rows: (await account.rows()).map((row) => [row.id, row.folder, row.uid, row.flags]),
        log: await account.log(),
        lessons: account.lessons(),
      });
      const before = await stored();
      expect((await account.sync()).filter((command) => WRITES.test(command))).toEqual([]);
      expect(await stored()).toEqual(before);
      expect(before.log.filter(({ state }) => state === 'pending')).toEqual([]);
      expect((await account.status()).pendingMoves).toBe(0);

      const listed = (await account.rows()).map(({ folder, uid, subject }) => `${folder} ${uid} ${subject}`);
      const [live, all] = [[], []];
      for (const folder of ['INBOX', server.path('Junk')]) {
        for (const message of await other.list(folder)) {
          all.push(`${folder} ${message.uid} ${message.subject}`);
          if (isLive(message)) live.push(all.at(-1));
        }
      }
      // Originals that are flagged as deleted need not be listed.
      expect(listed.filter((line) => live.includes(line) || !all.includes(line)).sort()).toEqual(live.sort());
    },
  };
  return account;
}
