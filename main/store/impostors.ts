import type { Authentication, DisguisedLink } from '../../shared/mail.ts';
import type { Warning } from '../../shared/warnings.ts';
import { type Database, IN_LIST, listOf } from './database.ts';

/** The mail of one address that the person has kept. */
export interface KeptMail {
  address: string;
  names: string[];
  lists: string[];
  since: number;
  kept: number;
  keptFailing: number;
}

/** When the person first wrote to an address, and what they have had from it. */
export interface Exchange {
  address: string;
  wroteAt: number | null;
  heardAt: number | null;
  names: string[];
}

export interface StoredAppearance {
  accountId: number;
  task: string;
  contentId: number;
  fingerprint: string;
  fromName: string;
  fromAddress: string;
  authentication: Authentication;
  list: string;
  disguisedLinks: DisguisedLink[];
  warnings: Warning[];
}

/** The warnings of the message `m`, in JSON, or null. */
export const WARNINGS =
  '(SELECT signs FROM warnings w WHERE w.contentId = m.contentId AND w.accountId = m.accountId)';

export const warningsIn = (stored: string | null) => (stored ? (JSON.parse(stored) as Warning[]) : []);

const COLUMNS = `c.fromAddress, c.fromName, x.receivedAt, x.authentication,
  (SELECT list FROM contents INDEXED BY contentsOnLists WHERE id = c.id AND list != '') AS list`;

/** Mail that would be a good example but for its warnings counts too, so that no warning rests on another. */
const KEPT_DESPITE_WARNINGS = `SELECT ${COLUMNS} FROM warnings w CROSS JOIN contents c ON c.id = w.contentId
  CROSS JOIN observations x ON x.id = (SELECT o.id FROM observations o CROSS JOIN folders f ON f.id = o.folderId
    WHERE o.fingerprint = c.fingerprint AND o.task = @task AND kind IN ('found', 'kept') AND f.role IN ('inbox', 'archive'))
  WHERE w.accountId = (SELECT id FROM accounts WHERE address = @task) AND NOT EXISTS
    (SELECT 1 FROM examples WHERE task = @task AND fingerprint = c.fingerprint AND label IS NOT NULL)`;

const bySender = (mail: string) => `SELECT json_group_array(json(sender)) FROM (
  SELECT json_object('address', fromAddress, 'names', json_group_array(DISTINCT fromName),
    'lists', json_group_array(DISTINCT list) FILTER (WHERE list NOT NULL), 'since', min(receivedAt), 'kept', count(*),
    'keptFailing', sum(authentication = 'fail')) AS sender
  FROM (${mail}) WHERE fromAddress != '' GROUP BY fromAddress)`;

const AMONG = 'IN (SELECT value FROM json_each(@addresses))';

/** Whom an account knows, and the warnings on its mail. */
export function impostorsIn(db: Database) {
  return {
    keptMail: (task: string) =>
      db.json<KeptMail[]>(
        bySender(`SELECT ${COLUMNS} FROM examples x CROSS JOIN contents c ON c.id = x.contentId
          WHERE task = @task AND label = 'good' UNION ALL ${KEPT_DESPITE_WARNINGS}`),
        { task },
      ),

    keptMailFrom: (task: string, addresses: string[]) =>
      db.json<KeptMail[]>(
        bySender(`SELECT ${COLUMNS} FROM contents c CROSS JOIN examples x INDEXED BY examplesByContent ON x.contentId = c.id
          WHERE c.fromAddress ${AMONG} AND task = @task AND label = 'good'
          UNION ALL ${KEPT_DESPITE_WARNINGS} AND c.fromAddress ${AMONG}`),
        { task, addresses: listOf(addresses) },
      ),

    exchanges: (task: string, addresses: string[]) =>
      db.json<Exchange[]>(
        `SELECT json_group_array(json(exchange)) FROM (
           SELECT json_object('address', s.value, 'heardAt', min(m.receivedAt),
             'wroteAt', (SELECT min(sentAt) FROM sentMail WHERE recipient = s.value AND task = @task),
             'names', json_group_array(DISTINCT c.fromName) FILTER (WHERE m.firstVerdict = 'good')) AS exchange
           FROM json_each(@addresses) s LEFT JOIN contents c ON c.fromAddress = s.value
           LEFT JOIN messages m ON m.contentId = c.id AND +m.accountId = (SELECT id FROM accounts WHERE address = @task)
           GROUP BY s.value)`,
        { task, addresses: listOf(addresses) },
      ),

    appearances: (ids: number[]) =>
      db.json<StoredAppearance[]>(
        `SELECT json_group_array(json_object('accountId', m.accountId, 'task', a.address, 'contentId', c.id,
           'fingerprint', c.fingerprint, 'fromName', c.fromName, 'fromAddress', c.fromAddress, 'list', c.list,
           'authentication', m.authentication, 'disguisedLinks', json(c.disguisedLinks), 'warnings', json(coalesce(${WARNINGS}, '[]'))))
         FROM messages m CROSS JOIN contents c ON c.id = m.contentId CROSS JOIN accounts a ON a.id = m.accountId
         WHERE m.id ${IN_LIST}`,
        listOf(ids),
      ),

    setWarnings({ accountId, contentId }: StoredAppearance, warnings: Warning[]): void {
      db.run('DELETE FROM warnings WHERE contentId = ? AND accountId = ?', contentId, accountId);
      if (warnings.length === 0) return;
      db.run('INSERT INTO warnings VALUES (?, ?, ?)', contentId, accountId, JSON.stringify(warnings));
    },
  };
}
