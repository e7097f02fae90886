import type { Login, ServerSettings } from '../../shared/accounts.ts';
import { Problem } from '../../shared/problem.ts';
import type { Bit, Database } from './database.ts';

interface Switches<Truth> {
  moving: Truth;
  autoRescue: Truth;
  summarySeen: Truth;
  firstSyncDone: Truth;
  leavesOriginals: Truth;
}

interface Counters {
  /** 0 before the first sync. */
  lastSyncAt: number;
  spamReviewedAt: number;
  surgeAnsweredAt: number;
  downloadDay: number;
  downloadedBytes: number;
}

export interface Account extends Switches<Bit>, Counters {
  id: number;
  /** In lower case. It also names the account's learning task. */
  address: string;
  server: ServerSettings;
  login: Login;
  /** Whether its server keeps Mailsift's keywords; null until one has been written. */
  keepsKeywords: Bit | null;
}

type Row = Omit<Account, 'server' | 'login'> & { server: string; login: string };

const fromRow = (row: Row): Account => ({
  ...row,
  server: JSON.parse(row.server) as ServerSettings,
  login: JSON.parse(row.login) as Login,
});

const TABLES_BY_TASK = [
  'examples',
  'observations',
  'lessons',
  'senders',
  'replacedRules',
  'sentMail',
  'ownServers',
  'carriedFolders',
  'kindCorrections',
  'filings',
  'subscriptions',
  'leavings',
  'unsureFolders',
];

export function accountsIn(db: Database) {
  return {
    all: () => db.rows<Row>('SELECT * FROM accounts ORDER BY id').map(fromRow),

    withAddress(address: string): Account | undefined {
      return db.rows<Row>('SELECT * FROM accounts WHERE address = ?', address).map(fromRow)[0];
    },

    get(id: number): Account {
      const row = db.row<Row>('SELECT * FROM accounts WHERE id = ?', id);
      if (!row) throw new Problem('not-found/account');
      return fromRow(row);
    },

    add: ({ address, server, login }: Pick<Account, 'address' | 'server' | 'login'>, moving: boolean) =>
      db.insert(
        'INSERT INTO accounts (address, server, login, moving) VALUES (?, ?, ?, ?)',
        address,
        JSON.stringify(server),
        JSON.stringify(login),
        Number(moving),
      ),

    update: (id: number, change: Partial<Switches<boolean> & Counters & { keepsKeywords: boolean }>) =>
      db.update('accounts', id, change),

    setConnection: (id: number, { server, login }: Pick<Account, 'server' | 'login'>) =>
      db.update('accounts', id, { server: JSON.stringify(server), login: JSON.stringify(login) }),

    /** What was learnt under the old address goes with it. */
    rename({ id, address: former }: Account, address: string): void {
      db.update('accounts', id, { address });
      for (const table of TABLES_BY_TASK) {
        db.run(`UPDATE OR REPLACE ${table} SET task = ? WHERE task = ?`, address, former);
      }
    },

    remove({ id, address }: Account): void {
      db.run('DELETE FROM accounts WHERE id = ?', id);
      for (const table of TABLES_BY_TASK) {
        db.run(`DELETE FROM ${table} WHERE task = ?`, address);
      }
    },

    ownServers: (task: string) => db.column<string>('SELECT server FROM ownServers WHERE task = ?', task),

    setOwnServers(task: string, servers: string[]): void {
      db.run('DELETE FROM ownServers WHERE task = ?', task);
      for (const server of servers) db.run('INSERT OR IGNORE INTO ownServers VALUES (?, ?)', task, server);
    },
  };
}
