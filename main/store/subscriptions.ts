import { Flag } from '../../shared/flags.ts';
import type { Choice, Leaving, SenderId, Subscription } from '../../shared/subscriptions.ts';
import { type Database, JOINED_KEY } from './database.ts';
import { type Message, SELECT_MESSAGES } from './messages.ts';

export interface StoredChoice {
  task: string;
  sender: string;
  choice: Choice;
  at: number;
}

export type StoredLeaving = Leaving & { task: string; sender: string };
export type Tally = SenderId & Pick<Subscription, 'messages' | 'unread' | 'inInbox' | 'firstAt' | 'latestAt'>;

/** The condition of the index `messagesOfBulk`, which holds all that a tally needs. */
const BULK = `kind = 'bulk' AND authentication != 'fail' AND sender != ''`;
const KEPT = `+targetId IN (SELECT id FROM folders WHERE coalesce(role, '') NOT IN ('junk', 'held', 'trash'))`;
const FROM_BULK = `FROM messages INDEXED BY messagesOfBulk WHERE ${BULK}`;
const OF_SENDER = 'accountId = @accountId AND sender = @sender';
const tallies = (condition: string) => `
  SELECT accountId, sender, count(*) AS messages, count(*) - sum(flags & ${Flag.seen}) AS unread,
    sum(targetId IN (SELECT id FROM folders WHERE role = 'inbox')) AS inInbox,
    min(receivedAt) AS firstAt, max(receivedAt) AS latestAt
  ${FROM_BULK} AND ${KEPT} AND ${condition} GROUP BY accountId, sender`;

/** Senders of bulk mail. Every choice about one is kept, so that undoing the latest brings back the one before. */
export function subscriptionsIn(db: Database) {
  return {
    tallies: (accountId: number) => db.rows<Tally>(tallies('accountId = ?'), accountId),

    /** How many of each sender's mailings in an Inbox are called spam. */
    spamIn: (inboxId: number) =>
      db.rows<{ sender: string; spam: number }>(
        `SELECT sender, count(*) AS spam FROM messages INDEXED BY messagesByVerdict
         WHERE targetId = ? AND verdict = 'spam' AND ${BULK} GROUP BY sender`,
        inboxId,
      ),

    tallyOf: (id: SenderId) => db.row<Tally>(tallies(OF_SENDER), id),

    latestOf: (id: SenderId) =>
      db.row(
        `SELECT fromName AS name, subject AS latestSubject FROM contents WHERE id =
           (SELECT contentId ${FROM_BULK} AND ${KEPT} AND ${OF_SENDER} ORDER BY receivedAt DESC LIMIT 1)`,
        id,
      ) as Pick<Subscription, 'name' | 'latestSubject'>,

    /** Newest first. */
    mailOf: (id: SenderId) =>
      db.rows<Message & { targetId: number }>(
        `${SELECT_MESSAGES} WHERE m.id IN (SELECT id ${FROM_BULK} AND ${KEPT} AND ${OF_SENDER}) ORDER BY m.receivedAt DESC`,
        id,
      ),

    /** Of the mail that was not taken for spam, wherever it has gone since. */
    spanOf: (id: SenderId) =>
      db.row(
        `SELECT count(*) AS messages, min(receivedAt) AS firstAt ${FROM_BULK} AND ${OF_SENDER} AND firstVerdict IS NOT 'spam'`,
        id,
      ) as Pick<Tally, 'messages' | 'firstAt'>,

    /** Whether most of a sender's mailings pass authentication. Spam that does not may be anyone's, and has no say. */
    authenticates: (id: SenderId) =>
      db.count(
        `SELECT avg(authentication = 'pass') ${FROM_BULK} AND ${OF_SENDER} AND (authentication = 'pass' OR verdict != 'spam')`,
        id,
      ) > 0.5,

    /** Wherever it went. Servers give dates in whole seconds. */
    countSince: (id: SenderId, at: number) =>
      db.count(
        `SELECT count(*) ${FROM_BULK} AND ${OF_SENDER} AND receivedAt > @at - 1000 AND firstSeenAt > @at`,
        { ...id, at },
      ),

    /** The choices that stand. */
    choices: (task: string | null) =>
      db.rows<StoredChoice>(
        `SELECT task, sender, choice, at FROM subscriptions WHERE id IN
           (SELECT max(id) FROM subscriptions WHERE @task IS NULL OR task = @task GROUP BY task, sender)`,
        { task },
      ),

    choiceOf: (task: string, sender: string) =>
      db.row<StoredChoice>(
        `SELECT * FROM subscriptions WHERE task = ${JOINED_KEY} AND sender = ${JOINED_KEY} ORDER BY id DESC`,
        task,
        sender,
      ),

    choose: (choice: StoredChoice) =>
      db.insert('INSERT INTO subscriptions VALUES (NULL, @task, @sender, @choice, @at, NULL)', choice),

    setAction: (id: number, actionId: number) => db.update('subscriptions', id, { actionId }),

    /** Takes back what an action chose for a sender, once nothing that it did with their mail stands. */
    takeBack: (actionId: number) =>
      db.rows<StoredChoice>(
        `DELETE FROM subscriptions WHERE actionId = @actionId AND (task, sender) NOT IN
           (SELECT address, m.sender FROM entries CROSS JOIN messages m ON m.id = messageId CROSS JOIN accounts a ON a.id = m.accountId
            WHERE entries.actionId = @actionId AND state IN ('pending', 'done') AND m.targetId IS NOT NULL) RETURNING *`,
        { actionId },
      ),

    leavings: () => db.rows<StoredLeaving>('SELECT * FROM leavings'),

    leavingOf: (task: string, sender: string) =>
      db.row<Leaving>('SELECT state, address, at FROM leavings WHERE task = ? AND sender = ?', task, sender),

    setLeaving: (leaving: StoredLeaving) =>
      db.run('INSERT OR REPLACE INTO leavings VALUES (@task, @sender, @state, @address, @at)', leaving),
  };
}
