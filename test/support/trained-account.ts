import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { oneAtATime } from '../../main/engine/batches.ts';
import { DATABASE_FILE } from '../../main/engine/data-folder.ts';
import { openEngine } from '../../main/engine/engine.ts';
import { openStore } from '../../main/store/store.ts';
import { scratchFolder } from './command-line.ts';
import { checkedBy, letters, OWN_SERVER, sourcesOf } from './letters.ts';

let accounts = 0;

/** An engine with one account on `server`, past its first sync. `prepare` may add mail before that. */
export async function trainedAccount(
  server,
  { good = 60, spam = 40, moving = true, prepare = undefined, ...options } = {},
) {
  const address = `trained${++accounts}@example.org`;
  const mailbox = server.mailbox(address);
  const fill = (folder, mail, flags) => server.fill(address, folder, sourcesOf(mail), flags);
  fill('INBOX', letters('good', good, checkedBy(OWN_SERVER, 'pass', 'colleagues.example')));
  fill('Junk', letters('spam', spam, checkedBy(OWN_SERVER, 'none', 'offers.example')));
  await prepare?.({ address, mailbox, fill });

  const home = scratchFolder();
  const engine = await openEngine({ home, openBrowser: async () => {}, ...options });
  const store = openStore(join(home, DATABASE_FILE));
  onTestFinished(async () => {
    store.close();
    mailbox.close();
    await engine.close();
  });
  const connection = {
    address,
    server: server.settings(address),
    login: { kind: 'password' },
    password: server.password,
  };
  const { accountId } = await engine.requests.addAccount({ ...connection, moving });

  async function sync() {
    const failures = await engine.sync([accountId], 'sort');
    if (failures.size > 0) throw new Error(failures.get(accountId).message);
  }
  const row = async ({ subject }) =>
    (await engine.listAll(accountId)).find((listed) => listed.subject === subject);
  // One connection has one folder open at a time.
  const inTurn = oneAtATime();
  const folderOf = ({ subject }) =>
    inTurn(async () => {
      const found = [];
      for (const folder of await mailbox.folders())
        if ((await mailbox.subjects(folder)).includes(subject)) found.push(folder);
      return found.join(' and ');
    });
  await sync();

  return {
    ...{
      address,
      accountId,
      home,
      engine,
      requests: engine.requests,
      store,
      mailbox,
      fill,
      sync,
      row,
      folderOf,
    },

    /** Delivers mail and syncs. */
    async receive(...mail) {
      for (const { source } of mail) await mailbox.deliver('INBOX', source);
      await sync();
    },

    async mark(mail, label) {
      await engine.requests.mark({ ids: [(await row(mail)).id], label });
      await sync();
    },

    /** Moves a message as another client would. */
    moveElsewhere: async (mail, from, to) => mailbox.move(from, await mailbox.uidOf(from, mail.subject), to),

    flagsOf: async ({ subject }, folder) =>
      (await mailbox.list(folder)).find((message) => message.subject === subject).flags,

    /** What a message has taught, as "label from source", or null. */
    lessonOf({ subject }) {
      const example = store.examples
        .after(0, 100_000)
        .find(
          ({ label, contentId }) => label && contentId && store.contents.get(contentId).subject === subject,
        );
      return example ? `${example.label} from ${example.source}` : null;
    },
  };
}
