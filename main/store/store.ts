import { accountsIn } from './accounts.ts';
import { activityIn } from './activity.ts';
import { contentsIn } from './contents.ts';
import { Database } from './database.ts';
import { examplesIn } from './examples.ts';
import { foldersIn } from './folders.ts';
import { journalIn } from './journal.ts';
import { messagesIn } from './messages.ts';
import { searchIn } from './search.ts';
import { sendersIn } from './senders.ts';
import { settingsIn } from './settings.ts';
import { upkeepIn } from './upkeep.ts';
import { verdictsIn } from './verdicts.ts';
import { viewsIn } from './views.ts';

export type Store = ReturnType<typeof openStore>;

/** A null path keeps everything in memory. */
export function openStore(path: string | null) {
  const db = new Database(path);
  return {
    path,
    accounts: accountsIn(db),
    activity: activityIn(db),
    contents: contentsIn(db),
    examples: examplesIn(db),
    folders: foldersIn(db),
    journal: journalIn(db),
    messages: messagesIn(db),
    search: searchIn(db),
    senders: sendersIn(db),
    settings: settingsIn(db),
    upkeep: upkeepIn(db),
    verdicts: verdictsIn(db),
    views: viewsIn(db),
    transaction: db.transaction.bind(db),
    durably: db.durably.bind(db),
    loggedPages: () => db.loggedPages(),
    version: () => db.version(),
    foreignVersion: () => db.foreignVersion(),
    close: () => db.close(),
  };
}
