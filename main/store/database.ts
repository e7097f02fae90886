import { closeSync, existsSync, openSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { Problem } from '../../shared/problem.ts';
import { MIGRATIONS } from './migrations/index.ts';

const BUSY_TIMEOUT_MS = 30_000;
/** SQLite's own checkpoints hold up the thread that writes, so they are only a last resort. */
const MOST_LOGGED_PAGES = 6000;

/** SQLite's booleans. */
export type Bit = 0 | 1;

/** Binds a list, for `IN (SELECT value FROM json_each(?))`. */
export const listOf = (values: readonly unknown[]): string => JSON.stringify(values);
export const IN_LIST = 'IN (SELECT value FROM json_each(?))';

/** Binds the key that a join starts from. Given a bare `?` there, SQLite compiles the query anew for each value. */
export const JOINED_KEY = '+?';

const CHORES = {
  /** Copies the write-ahead log into the database. */
  checkpoint: 'PRAGMA wal_checkpoint(PASSIVE)',
  /** Rewrites the search index and the file, so that nothing deleted can be read from either. */
  scrub: `INSERT INTO search (search) VALUES ('optimize'); VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`,
};
export type Chore = keyof typeof CHORES;

/** Does work that waits for the disk, over a connection of its own. */
export function doChore(path: string, chore: Chore): void {
  const sqlite = new Sqlite(path, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    sqlite.exec(CHORES[chore]);
  } finally {
    sqlite.close();
  }
}

/** One connection, with its statements prepared once. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #transaction: Sqlite.Transaction<(work: () => unknown) => unknown>;

  /** A null path keeps the database in memory. */
  constructor(path: string | null, migrations = MIGRATIONS) {
    // SQLite gives its other files the mode of this one.
    if (path && !existsSync(path)) closeSync(openSync(path, 'a', 0o600));
    this.#sqlite = new Sqlite(path ?? ':memory:', { timeout: BUSY_TIMEOUT_MS });
    this.#transaction = this.#sqlite.transaction((work: () => unknown) => work());
    try {
      this.#prepareFile(migrations);
    } catch (error) {
      this.#sqlite.close();
      throw error;
    }
  }

  #prepareFile(migrations: readonly string[]): void {
    const version = () => this.value<number>('PRAGMA user_version') ?? 0;
    if (version() > migrations.length) {
      throw new Problem('newer-database', { version: version(), newest: migrations.length });
    }
    this.exec(`PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 33554432;
      PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = ${MOST_LOGGED_PAGES}`);
    if (version() === migrations.length) return;
    this.transaction(() => {
      for (const migration of migrations.slice(version())) this.exec(migration);
      this.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  #statement(sql: string): Sqlite.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#sqlite.prepare(sql)));
    return statement;
  }

  exec(sql: string): void {
    this.#sqlite.exec(sql);
  }

  /** Gives the number of rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#statement(sql).run(...values).changes;
  }

  insert(sql: string, ...values: unknown[]): number {
    return Number(this.#statement(sql).run(...values).lastInsertRowid);
  }

  /** Sets the given columns of one row. The names come from typed code, never from input. */
  update(table: string, id: number, change: object): void {
    const columns = Object.entries(change).filter(([, value]) => value !== undefined);
    if (columns.length === 0) return;
    const values = columns.map(([, value]: [string, unknown]) =>
      typeof value === 'boolean' ? Number(value) : value,
    );
    this.run(
      `UPDATE ${table} SET ${columns.map(([name]) => `${name} = ?`).join(', ')} WHERE id = ?`,
      ...values,
      id,
    );
  }

  row<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#statement(sql).all(...values) as Row[];
  }

  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.#statement(sql)
      .pluck()
      .get(...values) as Value | undefined;
  }

  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.#statement(sql)
      .pluck()
      .all(...values) as Value[];
  }

  count(sql: string, ...values: unknown[]): number {
    return this.value<number>(sql, ...values) ?? 0;
  }

  /** Reads a value that a query has built as JSON, which for long lists is much quicker than rows. */
  json<Value>(sql: string, ...values: unknown[]): Value {
    return JSON.parse(this.value<string>(sql, ...values) ?? 'null') as Value;
  }

  transaction<Result>(work: () => Result): Result {
    return this.#transaction.immediate(work) as Result;
  }

  /** A transaction that survives a power cut once it returns. */
  durably<Result>(work: () => Result): Result {
    if (this.#sqlite.inTransaction) return work();
    this.exec('PRAGMA synchronous = FULL');
    try {
      return this.transaction(work);
    } finally {
      this.exec('PRAGMA synchronous = NORMAL');
    }
  }

  /** The length of the log, or 0 if it is all checkpointed and the next write will start it afresh. */
  loggedPages(): number {
    const { log, checkpointed } = this.row('PRAGMA wal_checkpoint(NOOP)') as Record<string, number>;
    return checkpointed < log ? log : 0;
  }

  /** Changes whenever another process commits. */
  foreignVersion(): number {
    return this.count('PRAGMA data_version');
  }

  /** Changes whenever anything is written, by any process. */
  version(): string {
    return `${this.foreignVersion()}:${this.count('SELECT total_changes()')}`;
  }

  close(): void {
    this.#sqlite.close();
  }
}
