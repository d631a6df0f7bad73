// One connection to a store's SQLite file: opening, migrating, transactions and errors that name their cause.
import { closeSync, existsSync, openSync, statSync } from 'node:fs';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { CultivarError, describeError } from '../errors.ts';
import { formatOf } from './first-value.ts';
import { migrations } from './migrations.ts';
import { damagedError, newerFormatError, storeError } from './store-errors.ts';

type Parameter = string | number | null | Uint8Array;

/** How long a write waits for another process's. */
const busyTimeoutMs = 10_000;

/** The path of a record that has no file. */
export const inMemory = ':memory:';

export interface DatabaseOptions {
  /** Runs under the write lock, before an older format is changed. If it throws, the file stays as it is. */
  beforeMigration?: () => void;
  steps?: readonly string[];
}

export class Database {
  onCommit: () => void = () => {};
  /** Whether any statement has met damage. */
  damaged = false;
  private readonly connection: DatabaseSyncInstance;
  private readonly statements = new Map<string, StatementSyncInstance>();
  private readonly inode: bigint | undefined;
  private inTransaction = false;

  /** Creates or migrates the file. One from a newer format is refused and left untouched. */
  constructor(
    readonly path: string,
    options: DatabaseOptions = {},
  ) {
    this.connection = this.guard(() => {
      // SQLite gives its journal the permissions of the main file. Closing a descriptor of an existing file would
      // release the locks that this process's other connections hold on it.
      if (path !== inMemory && !existsSync(path)) closeSync(openSync(path, 'a', 0o600));
      return new DatabaseSync(path, { timeout: busyTimeoutMs });
    });
    this.inode = inodeOf(path);
    try {
      this.migrate(options);
    } catch (error) {
      this.connection.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.guard(() => this.prepare(sql).all(...parameters) as Row[]);
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.all<Row>(sql, ...parameters)[0];
  }

  /** Each row as an array, which takes less time and memory than an object. */
  tuples<Row extends unknown[]>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.guard(() => this.prepare(sql, true).all(...parameters) as Row[]);
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...parameters: Parameter[]): Value[] {
    return this.tuples<[Value]>(sql, ...parameters).map(([value]) => value);
  }

  /** The single number that a query yields; 0 for no row or NULL. */
  number(sql: string, ...parameters: Parameter[]): number {
    return this.column<number | null>(sql, ...parameters)[0] ?? 0;
  }

  /** Returns the row id of an insert. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.transaction(() => Number(this.guard(() => this.prepare(sql).run(...parameters)).lastInsertRowid));
  }

  /** All or nothing, and on disk when it returns. A nested call joins the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.inTransaction) return work();
    const result = this.whileLocked(work);
    this.onCommit();
    return result;
  }

  /** Like `transaction`, but a throw takes back only its own writes, so that an outer transaction can go on. */
  attempt<Result>(work: () => Result): Result {
    return this.transaction(() => {
      this.execute('SAVEPOINT attempt');
      try {
        return work();
      } catch (error) {
        if (this.connection.isTransaction) this.execute('ROLLBACK TO attempt');
        throw error;
      } finally {
        if (this.connection.isTransaction) this.execute('RELEASE attempt');
      }
    });
  }

  /** A transaction that tells no listener, for work on files that no other process's write may interleave with. */
  whileLocked<Result>(work: () => Result): Result {
    this.execute('BEGIN IMMEDIATE');
    this.inTransaction = true;
    try {
      this.requireInPlace();
      const result = work();
      this.execute('COMMIT');
      return result;
    } catch (error) {
      if (this.connection.isTransaction) this.execute('ROLLBACK');
      throw error;
    } finally {
      this.inTransaction = false;
    }
  }

  /** Reads as of one moment, and keeps no writer waiting. */
  snapshot<Result>(work: () => Result): Result {
    if (this.connection.isTransaction) return work();
    this.execute('BEGIN');
    try {
      return work();
    } finally {
      if (this.connection.isTransaction) this.execute('COMMIT');
    }
  }

  bytes(): number {
    return this.number('PRAGMA page_count') * this.number('PRAGMA page_size');
  }

  requireInPlace(): void {
    if (this.isReplaced()) {
      throw new CultivarError(
        'store-failed',
        `The memory at ${this.path} was moved or replaced while open. Reload the window, or run the command again.`,
      );
    }
  }

  /** Empties the journal, which may still hold deleted text. It waits for other processes' reads to end. */
  scrub(): void {
    if (keepTrying(() => this.number('PRAGMA wal_checkpoint(TRUNCATE)') === 0)) return;
    throw new CultivarError(
      'store-failed',
      `It is forgotten, but another program is reading ${this.path}, whose journal still holds the text. Close that program and run "cultivar doctor".`,
    );
  }

  /** Rewrites the whole file. Deleting zeroes a row, but not the copies that earlier moves between pages left behind. */
  rewrite(): void {
    this.execute('VACUUM');
  }

  /** Reads every page, and throws at any damage. */
  requireSound(): void {
    const [verdict] = this.column<string>('PRAGMA quick_check(1)');
    if (verdict !== 'ok') throw this.explain(damagedError(this.path, describeError(verdict)));
  }

  /** Moves the journal into the main file, unless another process is busy with it. */
  close(): void {
    if (!this.connection.isOpen) return;
    try {
      // SQLite's own last checkpoint waits until the statements are garbage collected.
      if (!this.damaged && !this.isReplaced()) this.execute('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // As on a full disk. The journal stays, and is as much the record as the main file.
    }
    this.statements.clear();
    this.connection.close();
  }

  isReplaced(): boolean {
    return inodeOf(this.path) !== this.inode;
  }

  private migrate({ beforeMigration, steps = migrations }: DatabaseOptions): void {
    const version = () => {
      const found = this.guard(() => formatOf(this.connection));
      if (found > steps.length) throw newerFormatError(this.path, found, steps.length);
      return found;
    };
    const isCurrent = version() === steps.length;
    this.enterWriteAheadMode();
    this.execute('PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON');
    if (isCurrent) return;
    this.transaction(() => {
      // Another process may have done it while this one waited for the lock.
      const pending = steps.slice(version());
      if (pending.length > 0 && version() > 0) this.guard(() => beforeMigration?.());
      for (const step of pending) this.execute(step);
      this.execute(`PRAGMA user_version = ${steps.length}`);
    });
  }

  /** SQLite does not wait for a lock here, so two processes that create one store at once must take turns. */
  private enterWriteAheadMode(): void {
    const entered = keepTrying(() => {
      try {
        this.connection.exec('PRAGMA journal_mode = WAL');
        return true;
      } catch (error) {
        if (/locked/.test(describeError(error))) return false;
        throw this.explain(error);
      }
    });
    if (!entered) throw this.explain('database is locked');
  }

  private execute(sql: string): void {
    this.guard(() => this.connection.exec(sql));
  }

  private prepare(sql: string, asTuples = false): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    statement.setReturnArrays(asTuples);
    return statement;
  }

  private guard<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw this.explain(error);
    }
  }

  private explain(error: unknown): CultivarError {
    const explained = storeError(this.path, error);
    this.damaged ||= explained.code === 'store-damaged';
    return explained;
  }
}

const inodeOf = (path: string) =>
  path === inMemory ? undefined : statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

/** False if `attempt` has not succeeded within the time that a write waits. */
function keepTrying(attempt: () => boolean): boolean {
  const deadline = performance.now() + busyTimeoutMs;
  while (!attempt()) {
    if (performance.now() > deadline) return false;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  return true;
}
