import { accountsIn } from './accounts.ts';
import { activityIn } from './activity.ts';
import { awayIn } from './away.ts';
import { contentsIn } from './contents.ts';
import { Database } from './database.ts';
import { examplesIn } from './examples.ts';
import { floodsIn } from './floods.ts';
import { foldersIn } from './folders.ts';
import { historyIn } from './history.ts';
import { impostorsIn } from './impostors.ts';
import { journalIn } from './journal.ts';
import { keepingIn } from './keeping.ts';
import { kindsIn } from './kinds.ts';
import { lessonsIn } from './lessons.ts';
import { likeSpamIn } from './like-spam.ts';
import { messagesIn } from './messages.ts';
import { mistakesIn } from './mistakes.ts';
import { observationsIn } from './observations.ts';
import { replacedIn } from './replaced.ts';
import { searchIn } from './search.ts';
import { sendersIn } from './senders.ts';
import { sentIn } from './sent.ts';
import { settingsIn } from './settings.ts';
import { subscriptionsIn } from './subscriptions.ts';
import { upkeepIn } from './upkeep.ts';
import { verdictsIn } from './verdicts.ts';
import { viewsIn } from './views.ts';
import { whereaboutsIn } from './whereabouts.ts';

export type Store = ReturnType<typeof openStore>;

/** A null path keeps everything in memory. */
export function openStore(path: string | null) {
  const db = new Database(path);
  return {
    path,
    accounts: accountsIn(db),
    activity: activityIn(db),
    away: awayIn(db),
    contents: contentsIn(db),
    examples: examplesIn(db),
    floods: floodsIn(db),
    folders: foldersIn(db),
    history: historyIn(db),
    impostors: impostorsIn(db),
    journal: journalIn(db),
    keeping: keepingIn(db),
    kinds: kindsIn(db),
    lessons: lessonsIn(db),
    likeSpam: likeSpamIn(db),
    messages: messagesIn(db),
    mistakes: mistakesIn(db),
    observations: observationsIn(db),
    replaced: replacedIn(db),
    search: searchIn(db),
    senders: sendersIn(db),
    sent: sentIn(db),
    settings: settingsIn(db),
    subscriptions: subscriptionsIn(db),
    upkeep: upkeepIn(db),
    verdicts: verdictsIn(db),
    views: viewsIn(db),
    whereabouts: whereaboutsIn(db),
    transaction: db.transaction.bind(db),
    durably: db.durably.bind(db),
    loggedPages: () => db.loggedPages(),
    emptyCache: () => db.exec('PRAGMA shrink_memory'),
    version: () => db.version(),
    foreignVersion: () => db.foreignVersion(),
    close: () => db.close(),
  };
}
