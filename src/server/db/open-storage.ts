import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { StartError } from '../start-error';
import { causeOf } from '../thrown';
import { assertMayRead, assertNotMoved, makeDataFolder, SQLITE_FILE } from './data-folder';
import { isDriverFailure } from './failures';
import { migrate } from './migrate';
import { briskConnection, connectPostgres, patientConnection } from './postgres';
import { overSqlite } from './sqlite';
import { overSqliteThreads } from './sqlite-threads';
import type { Database, Engine } from './tables';

export interface Storage {
  engine: Engine;
  db: Database;
  longReads: Database;
}

export interface StorageOptions {
  dataDir: string;
  databaseUrl?: string;
}

/** Words a failure to reach the database, with no part of its address, which holds a password. */
export function cannotOpen({ dataDir, databaseUrl }: StorageOptions, error: unknown): StartError {
  if (error instanceof StartError) return error;
  if (isDriverFailure(error)) {
    return new StartError(
      `SQLite's driver is missing, or was not built for Node ${process.versions.node}. Install again, and let npm run better-sqlite3's install script.`,
    );
  }
  const place = databaseUrl ? 'PostgreSQL' : resolve(dataDir, SQLITE_FILE);
  // pg's own words for it speak of SASL and of a string.
  const cause = causeOf(error).replace(
    /.*client password must be.*/,
    'its address has no password',
  );
  return new StartError(`The database (${place}) cannot be opened: ${cause}`);
}

async function openSqlite(dataDir: string): Promise<Storage> {
  makeDataFolder(dataDir);
  assertNotMoved(dataDir);
  assertMayRead(dataDir);
  const file = join(dataDir, SQLITE_FILE);
  const database = new Sqlite(file);
  const db = overSqlite(database);
  try {
    // A commit is on the disk before it returns, so an accepted reading outlives a power cut.
    database.pragma('synchronous = FULL');
    database.pragma('foreign_keys = ON');
    // Each commit rewrites the same few pages of a device, and a checkpoint copies each only once.
    database.pragma('wal_autocheckpoint = 8000');
    await migrate(db, 'sqlite');
    // Only now, since it writes to the file: a database that is refused stays as it was.
    database.pragma('journal_mode = WAL');
  } catch (error) {
    database.close();
    throw error;
  }
  return { engine: 'sqlite', db, longReads: overSqliteThreads(file) };
}

async function openPostgres(url: string): Promise<Storage> {
  const migrator = connectPostgres(patientConnection(url), 1);
  await migrate(migrator, 'postgres').finally(() => migrator.destroy());
  return {
    engine: 'postgres',
    db: connectPostgres(briskConnection(url), 10),
    longReads: connectPostgres(patientConnection(url), 4),
  };
}

export async function closeStorage({ db, longReads }: Storage): Promise<void> {
  await longReads.destroy();
  await db.destroy();
}

export function openStorage(options: StorageOptions): Promise<Storage> {
  const { dataDir, databaseUrl } = options;
  return (databaseUrl ? openPostgres(databaseUrl) : openSqlite(dataDir)).catch((error: unknown) => {
    throw cannotOpen(options, error);
  });
}
