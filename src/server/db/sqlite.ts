import Sqlite from 'better-sqlite3';
import { type DatabaseConnection, Kysely, SqliteDialect, SqliteDriver } from 'kysely';
import { codeOf } from './failures';
import type { Database } from './tables';

/** On a full disk SQLite rolls back by itself. A second rollback would fail, and hide the cause. */
class Driver extends SqliteDriver {
  constructor(private readonly database: Sqlite.Database) {
    super({ database });
  }

  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.database.inTransaction) await super.rollbackTransaction(connection);
  }
}

/** Destroying the result closes the connection, if it has been used. */
export function overSqlite(database: Sqlite.Database): Database {
  const dialect = new SqliteDialect({ database });
  dialect.createDriver = () => new Driver(database);
  return new Kysely({ dialect });
}

/**
 * Gives the function that unlocks, or null if another holds the lock. SQLite's lock on a file is
 * the system's, so it ends with its process however that dies.
 */
export function lockFile(file: string): (() => void) | null {
  const lock = new Sqlite(file, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (codeOf(error) === 'SQLITE_BUSY') return null;
    throw error;
  }
}
