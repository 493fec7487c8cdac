import { accessSync, constants, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, PostgresDialect, SqliteDialect } from 'kysely';
import pg from 'pg';
import { causeOf, StartError } from '../start-error';
import { migrate } from './migrate';
import { sqliteThreadsDialect } from './sqlite-threads';
import type { Database, Engine } from './tables';

export const SQLITE_FILE = 'farm-climate.db';

const CONNECT_TIMEOUT_MS = 10_000;

export interface Storage {
  engine: Engine;
  db: Database;
  longReads: Database;
}

export interface StorageOptions {
  dataDir: string;
  databaseUrl?: string;
}

function openSqlite(dataDir: string): Storage {
  const file = join(dataDir, SQLITE_FILE);
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    throw new StartError(
      `The data folder ${resolve(dataDir)} cannot be written: ${causeOf(error)}`,
    );
  }
  const open = async (): Promise<Sqlite.Database> => {
    const database = new Sqlite(file);
    database.pragma('journal_mode = WAL');
    // A commit is on the disk before it returns, so an accepted reading outlives a power cut.
    database.pragma('synchronous = FULL');
    database.pragma('foreign_keys = ON');
    return database;
  };
  return {
    engine: 'sqlite',
    db: new Kysely({ dialect: new SqliteDialect({ database: open }) }),
    longReads: new Kysely({ dialect: sqliteThreadsDialect(file) }),
  };
}

function connectPostgres(connectionString: string, max: number): Database {
  // Times and counts fit a JavaScript number, but pg would hand them over as text.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString,
    max,
    types,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  // A lost connection fails its query and is replaced. Unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

function openPostgres(url: string): Storage {
  return { engine: 'postgres', db: connectPostgres(url, 10), longReads: connectPostgres(url, 4) };
}

export async function closeStorage({ db, longReads }: Storage): Promise<void> {
  await longReads.destroy();
  await db.destroy();
}

export async function openStorage({ dataDir, databaseUrl }: StorageOptions): Promise<Storage> {
  const storage = databaseUrl ? openPostgres(databaseUrl) : openSqlite(dataDir);
  try {
    await migrate(storage.db, storage.engine);
    return storage;
  } catch (error) {
    await closeStorage(storage).catch(() => {});
    if (error instanceof StartError) throw error;
    const place = databaseUrl ? 'PostgreSQL' : resolve(dataDir, SQLITE_FILE);
    throw new StartError(`The database (${place}) cannot be opened: ${causeOf(error)}`);
  }
}
