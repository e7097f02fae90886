import type { Finding, Kind, Pile } from '../../shared/kinds.ts';
import { type Bit, type Database, JOINED_KEY } from './database.ts';
import { type Message, SELECT_MESSAGES } from './messages.ts';

/** `about` is one message's fingerprint, or a finding, which stands for all such mail of the sender. */
export interface KindCorrection {
  task: string;
  sender: string;
  about: string;
  kind: Kind;
}

export interface StoredFiling {
  task: string;
  pile: Pile;
  path: string;
  active: Bit;
}

const CORRECTED = 'SELECT kind FROM kindCorrections WHERE task = ? AND sender = ? AND about = ?';

/** Messages' kinds, and the folders that the person files them in. */
export function kindsIn(db: Database) {
  return {
    withoutKind: (limit: number) =>
      db.rows<{ id: number; digest: string; fromAddress: string }>(
        `SELECT m.id, digest, fromAddress FROM messages m CROSS JOIN contents c ON c.id = contentId
         WHERE finding = '' LIMIT ?`,
        limit,
      ),

    mailFrom: (task: string, sender: string) =>
      db.rows<Message>(
        `${SELECT_MESSAGES} WHERE m.contentId IN (SELECT id FROM contents WHERE fromAddress = ?) AND a.address = ?`,
        ...[sender, task],
      ),

    corrections: () => db.rows<KindCorrection>('SELECT * FROM kindCorrections'),

    /** What the person has said of a message or, failing that, of such mail from its sender. */
    corrected: (task: string, sender: string, fingerprint: string, finding: Finding) =>
      db.value<Kind | null>(
        `SELECT coalesce((${CORRECTED}), (${CORRECTED}))`,
        ...[task, sender, fingerprint, task, sender, finding],
      ),

    correctionOf: ({ task, sender, about }: Omit<KindCorrection, 'kind'>) =>
      db.value<Kind>(CORRECTED, task, sender, about),

    correct: (correction: KindCorrection) =>
      db.run('INSERT OR IGNORE INTO kindCorrections VALUES (@task, @sender, @about, @kind)', correction),

    uncorrect: (correction: Omit<KindCorrection, 'kind'>) =>
      db.run(
        'DELETE FROM kindCorrections WHERE task = @task AND sender = @sender AND about = @about',
        correction,
      ),

    filings: () => db.rows<StoredFiling>('SELECT * FROM filings'),

    filingsOf: (task: string) => db.rows<StoredFiling>('SELECT * FROM filings WHERE task = ?', task),

    setFiling: (filing: StoredFiling) =>
      db.run('INSERT OR REPLACE INTO filings VALUES (@task, @pile, @path, @active)', filing),

    /** Follows a folder to its new path. */
    moveFilings: (accountId: number, from: string, to: string) =>
      db.run(
        'UPDATE filings SET path = ? WHERE path = ? AND task = (SELECT address FROM accounts WHERE id = ?)',
        to,
        from,
        accountId,
      ),

    setFlags: (folderId: number, uid: number, flags: number) =>
      db.run('UPDATE messages SET flags = ? WHERE folderId = ? AND uid = ?', flags, folderId, uid),

    /** New, judged mail in an Inbox that nobody has dealt with, and that some choice may cover. */
    arrivals: (accountId: number, inboxId: number, since: number) =>
      db.rows<Message>(
        `${SELECT_MESSAGES} WHERE m.accountId = ? AND NOT m.backlog AND m.firstSeenAt >= ? AND NOT m.pinned AND NOT m.stale
           AND +m.targetId = ? AND m.targetId = m.folderId AND m.uid IS NOT NULL AND (m.category IS NOT NULL
             OR EXISTS (SELECT 1 FROM filings WHERE task = a.address AND pile = m.kind AND active)
             OR (m.kind = 'bulk' AND EXISTS (SELECT 1 FROM subscriptions s WHERE task = a.address AND s.sender = m.sender)))`,
        ...[accountId, since, inboxId],
      ),

    /** An Inbox's mail of one kind, or suggested for one category. */
    inInbox: (inboxId: number, { kind = '', category = '' }) =>
      db.rows<Message>(
        `${SELECT_MESSAGES} WHERE m.targetId = ? AND (m.kind = ? OR m.category = ?)`,
        ...[inboxId, kind, category],
      ),

    /** Whether the person has taken a message back from where it was filed: in another client, or by undoing that alone. */
    wasPutBack: ({ id, targetId }: Message) =>
      db.count(
        `SELECT toId != ? AND cause IN ('later', 'stop', 'filed', 'filed-kind') FROM entries e
         CROSS JOIN actions x ON x.id = actionId
         WHERE messageId = ${JOINED_KEY} AND fromId != toId AND (state IN ('pending', 'done') OR (state = 'undone' AND (unasked
           OR EXISTS (SELECT 1 FROM entries o CROSS JOIN messages m ON m.id = o.messageId
             WHERE o.actionId = x.id AND o.state IN ('pending', 'done') AND m.targetId IS NOT NULL))))
         ORDER BY e.id DESC LIMIT 1`,
        ...[targetId, id],
      ) > 0,

    /** Whether a message lies where the filing of a pile has put it. */
    wasFiled: ({ id, targetId }: Message) =>
      db.count(
        `SELECT toId = ? AND cause IN ('later', 'stop', 'filed-kind', 'changed-kind') FROM entries
         CROSS JOIN actions x ON x.id = actionId
         WHERE messageId = ${JOINED_KEY} AND state IN ('pending', 'done') AND fromId != toId ORDER BY entries.id DESC LIMIT 1`,
        ...[targetId, id],
      ) > 0,
  };
}
