import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { onTestFinished, vi } from 'vitest';
import { DATABASE_FILE } from '../../main/engine/data-folder.ts';
import { openEngine } from '../../main/engine/engine.ts';
import { deriveAll } from '../../main/engine/learner/meanings.ts';
import { clock, DAY } from '../../main/engine/time.ts';
import { openStore } from '../../main/store/store.ts';
import { scratchFolder } from './command-line.ts';

function inDatabase(path, work) {
  const database = new Sqlite(path);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

const meaningsAt = (path) =>
  inDatabase(path, (database) => {
    const lines = (sql) => database.prepare(sql).pluck().all().sort();
    return {
      labels: lines(
        `SELECT concat_ws(' ', task, coalesce(subject, e.fingerprint), label, source, ruling, ruledBy) FROM examples e
         LEFT JOIN contents c ON c.id = contentId WHERE label IS NOT NULL OR ruling IS NOT NULL`,
      ),
      trust: lines(
        `SELECT concat_ws(' ', task, pattern, rule, earned) FROM senders WHERE coalesce(rule, earned) IS NOT NULL`,
      ),
    };
  });

/** The labels and trust that a data folder holds. */
export const storedMeanings = (home) => meaningsAt(join(home, DATABASE_FILE));

/** The same, as a copy of it derives them with nothing but its observations and choices. */
export function meaningsDerivedAfresh(home) {
  const copy = join(scratchFolder(), DATABASE_FILE);
  inDatabase(join(home, DATABASE_FILE), (database) => database.prepare('VACUUM INTO ?').run(copy));
  inDatabase(copy, (database) => database.exec('DELETE FROM examples; UPDATE senders SET earned = NULL'));
  const store = openStore(copy);
  deriveAll(store);
  store.close();
  return meaningsAt(copy);
}

/** Sets Mailsift's clock ahead, for the rest of the test or until it is set again. */
export function setClockAhead(days) {
  const spy = vi.spyOn(clock, 'now').mockImplementation(() => Date.now() + days * DAY);
  onTestFinished(() => spy.mockRestore());
}

/** Another Mailsift on the same mailbox. `prepare` may act on it before the account is added. */
export async function secondComputer(server, { address }, prepare = undefined) {
  const home = scratchFolder();
  const engine = await openEngine({ home, openBrowser: async () => {} });
  onTestFinished(() => engine.close());
  await prepare?.(engine);
  const connection = { address, server: server.settings(address), login: { kind: 'password' } };
  const { accountId } = await engine.requests.addAccount({
    ...connection,
    password: server.password,
    moving: true,
  });
  async function sync() {
    const failures = await engine.sync([accountId], 'sort');
    if (failures.size > 0) throw new Error(failures.get(accountId).message);
  }
  await sync();
  return {
    home,
    engine,
    accountId,
    sync,
    row: async ({ subject }) => (await engine.listAll(accountId)).find((row) => row.subject === subject),
    labelOf: ({ subject }) =>
      storedMeanings(home)
        .labels.find((line) => line.includes(subject))
        ?.split(`${subject} `)[1] ?? null,
  };
}

/** Syncs as after a new start, when every folder is looked at. */
export async function syncEverything({ home, accountId }, password) {
  const engine = await openEngine({ home, openBrowser: async () => {}, askPassword: async () => password });
  const failures = await engine.sync([accountId], 'sort').finally(() => engine.close());
  if (failures.size > 0) throw new Error(failures.get(accountId).message);
}

export async function moveAll({ mailbox }, from, to, count = Infinity) {
  const uids = (await mailbox.list(from)).map(({ uid }) => uid).slice(0, count);
  await mailbox.move(from, uids, to);
}

export const lessonsOf = async ({ requests }) =>
  (await requests.lessons({ accountId: null })).map(
    ({ cause, folder, state, spam, good }) =>
      `${cause}${folder ? ` ${folder}` : ''} ${state} ${spam}/${good}`,
  );

/** How many of some new spam messages reach Junk. */
export async function caught(account, mail) {
  await account.receive(...mail);
  const inbox = await account.mailbox.subjects('INBOX');
  return mail.filter(({ subject }) => !inbox.includes(subject)).length;
}
