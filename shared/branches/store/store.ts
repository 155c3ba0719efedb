import { chmodSync, closeSync, existsSync, openSync, readdirSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type Database from 'better-sqlite3'
import { codeOf, OffshootError } from '../../base/error.ts'
import { offshootHome, privateFolder } from '../../base/paths.ts'
import { connect, explain } from './driver.ts'
import { MIGRATIONS } from './migrations.ts'

const OWNER_ONLY = 0o600
const BACKUP_INFIX = '.backup-v'

export interface StoreOptions {
  path?: string
  /** How long to wait for another process's write. */
  timeoutMs?: number
  migrations?: readonly string[]
}

export function databasePath(): string {
  return join(offshootHome(), 'offshoot.db')
}

/** The one SQLite database. Columns are named as the row types' fields are, so rows need no mapping. */
export class Store {
  readonly path: string
  readonly #database: Database.Database
  readonly #migrations: readonly string[]
  readonly #statements = new Map<string, Database.Statement>()

  constructor({ path = databasePath(), timeoutMs = 20_000, migrations = MIGRATIONS }: StoreOptions = {}) {
    this.path = path
    this.#migrations = migrations
    this.#database = this.#explained(() => {
      privateFolder(dirname(path))
      // Only a missing file is touched: closing any descriptor would drop this process's SQLite locks on it.
      if (!existsSync(path)) closeSync(openSync(path, 'a', OWNER_ONLY))
      return connect(path, timeoutMs)
    })
    try {
      this.#explained(() => this.#prepare(timeoutMs))
    } catch (error) {
      this.close()
      throw error
    }
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#explained(
      () =>
        this.#statement(sql)
          .pluck(false)
          .get(...parameters) as Row | undefined,
    )
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#explained(
      () =>
        this.#statement(sql)
          .pluck(false)
          .all(...parameters) as Row[],
    )
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.#explained(
      () =>
        this.#statement(sql)
          .pluck()
          .all(...parameters) as Value[],
    )
  }

  /** How many `rows` there are, given as what follows `FROM`. */
  count(rows: string, ...parameters: unknown[]): number {
    return this.column<number>(`SELECT count(*) FROM ${rows}`, ...parameters)[0] ?? 0
  }

  /** Row by row, for more than would fit in memory. Nothing can be written until the last is read. */
  each<Row>(sql: string, ...parameters: unknown[]): Iterable<Row> {
    return this.#statement(sql)
      .pluck(false)
      .iterate(...parameters) as Iterable<Row>
  }

  /** Returns how many rows changed. */
  run(sql: string, ...parameters: unknown[]): number {
    return this.write(() => this.#statement(sql).run(...parameters).changes)
  }

  /** Runs `change` whole or not at all. The lock is taken first, so what it reads cannot go stale. */
  write<Result>(change: () => Result): Result {
    if (this.#database.inTransaction) return change()
    const checked = this.#database.transaction(() => {
      this.#supportedVersion()
      return change()
    })
    return this.#explained(() => checked.immediate())
  }

  /** A write that deletes text. SQLite zeroes it in the database, but the write-ahead log holds copies until emptied. */
  erase<Result>(change: () => Result): Result {
    const result = this.write(change)
    if (!this.#database.inTransaction) this.#emptyWriteAheadLog()
    return result
  }

  /** Rewrites the database and drops its backups, so that no erased byte stays in any of its files. */
  purge(): void {
    const folder = dirname(this.path)
    for (const file of readdirSync(folder)) {
      if (file.startsWith(basename(this.path) + BACKUP_INFIX)) rmSync(join(folder, file))
    }
    this.#explained(() => this.#database.exec('VACUUM'))
    if (!this.#emptyWriteAheadLog()) {
      throw new OffshootError('store', `Another process is reading ${this.path}, so erased text may linger. Try again.`)
    }
  }

  close(): void {
    this.#database.close()
  }

  /** False when a reader in another process kept it from being emptied. */
  #emptyWriteAheadLog(): boolean {
    return !this.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy
  }

  #prepare(timeoutMs: number): void {
    const version = this.#supportedVersion()
    this.#database.pragma('secure_delete = ON')
    if (version === this.#migrations.length) return
    this.#enterWalMode(Date.now() + timeoutMs)
    if (version > 0) this.#backUp(version)
    this.write(() => {
      // Another process may have migrated while this one waited for the lock.
      for (const migration of this.#migrations.slice(this.#supportedVersion())) this.#database.exec(migration)
      this.#database.pragma(`user_version = ${this.#migrations.length}`)
    })
  }

  /** SQLite does not wait for the lock that this switch needs. */
  #enterWalMode(deadline: number): void {
    for (;;) {
      try {
        this.#database.pragma('journal_mode = WAL')
        return
      } catch (error) {
        if (!codeOf(error)?.startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 20)
      }
    }
  }

  #backUp(version: number): void {
    const backup = `${this.path}${BACKUP_INFIX}${version}-${Date.now()}-${process.pid}`
    this.#database.prepare('VACUUM INTO ?').run(backup)
    chmodSync(backup, OWNER_ONLY)
  }

  #supportedVersion(): number {
    const [version = 0] = this.column<number>('PRAGMA user_version')
    if (version <= this.#migrations.length) return version
    throw new OffshootError(
      'store',
      `The database ${this.path} has format ${version}, from a newer Offshoot than this one (format ` +
        `${this.#migrations.length}), and was left as it is. Update Offshoot, then restart the host that runs it.`,
    )
  }

  #statement(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #explained<Result>(action: () => Result): Result {
    try {
      return action()
    } catch (error) {
      throw explain(error, this.path)
    }
  }
}
