import Sqlite from 'better-sqlite3';
import {
  type DatabaseConnection,
  type Driver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import { codeOf } from '../runtime/errors';
import { type RunStatement, statementRunner } from './sqlite-statements';
import type { Database } from './tables';

interface Pool<Item> {
  acquire(): Promise<Item>;
  release(item: Item): void;
}

/** Hands out connections in the order of asking. Kysely's own lock wakes every waiter at each turn. */
function createPool<Item>(items: readonly Item[]): Pool<Item> {
  const idle = [...items];
  const waiting: ((item: Item) => void)[] = [];
  return {
    acquire: async () => idle.pop() ?? new Promise((resolve) => waiting.push(resolve)),
    release(item) {
      const next = waiting.shift();
      if (next) next(item);
      else idle.push(item);
    },
  };
}

function sqliteOver(driver: Driver): Database {
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}

function noStreams(): never {
  throw new Error('Read in pages instead.');
}

/** Destroying the result closes the connection, if it has been used. */
export function overSqlite(
  database: Sqlite.Database,
  onError?: (error: unknown) => void,
): Database {
  const runStatement = statementRunner(database);
  const run: RunStatement = (sql, parameters) => {
    try {
      return runStatement(sql, parameters);
    } catch (error) {
      onError?.(error);
      throw error;
    }
  };
  const connection: DatabaseConnection = {
    executeQuery: async ({ sql, parameters }) => run(sql, parameters),
    streamQuery: noStreams,
  };
  const { acquire, release } = createPool([connection]);
  return sqliteOver({
    init: async () => {},
    acquireConnection: acquire,
    releaseConnection: async () => release(connection),
    beginTransaction: async () => void run('begin', []),
    commitTransaction: async () => void run('commit', []),
    async rollbackTransaction() {
      // On a full disk SQLite rolls back by itself. A second rollback would hide the cause.
      if (database.inTransaction) run('rollback', []);
    },
    destroy: async () => void database.close(),
  });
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
