import { resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { causeOf, StartError } from '../runtime/errors';
import {
  ensureSqliteFile,
  lostDatabase,
  makeFilesPrivate,
  restoreAdvice,
  SQLITE_FILE,
} from './data-folder';
import { isDamage, isDiskFailure, isDriverFailure } from './failures';
import { takingTurns } from './long-reads';
import { formatOf, isOutdated, migrate } from './migrate';
import type { Engine } from './migrations/sql-words';
import { connectPostgres, longQueryConfig, POOL_SIZES, shortQueryConfig } from './postgres';
import { overSqlite } from './sqlite';
import type { Database } from './tables';

export interface Storage {
  engine: Engine;
  db: Database;
  longReads: Database;
}

export interface StorageOptions {
  dataDir: string;
  databaseUrl?: string;
}

const MIN_PAGES_GIVEN_BACK = 10_000;

interface SqliteHooks {
  /** Runs before a database of an earlier release is changed. If it fails, nothing is. */
  beforeUpgrade?(format: string[], db: Database): Promise<void>;
  /** Hears of each statement that fails. */
  onError?(error: unknown): void;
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
  const advice = isDamage(error) && !databaseUrl ? `. ${restoreAdvice(dataDir)}` : '';
  return new StartError(`The database (${place}) cannot be opened: ${cause}${advice}`);
}

/** Packing an earlier release's history leaves most of the file unused. */
function giveBackSpace(database: Sqlite.Database): void {
  const count = (name: string): number => Number(database.pragma(name, { simple: true }));
  const unused = count('freelist_count');
  if (unused < MIN_PAGES_GIVEN_BACK || unused < count('page_count') / 2) return;
  try {
    database.exec('vacuum; pragma wal_checkpoint(truncate)');
  } catch (error) {
    if (!isDiskFailure(error)) throw error;
  }
}

async function openSqlite(dataDir: string, hooks: SqliteHooks): Promise<Storage> {
  const file = ensureSqliteFile(dataDir);
  makeFilesPrivate(dataDir);
  const database = new Sqlite(file);
  const db = overSqlite(database, hooks.onError);
  try {
    // A commit is on the disk before it returns, so an accepted reading outlives a power cut.
    database.pragma('synchronous = FULL');
    database.pragma('foreign_keys = ON');
    // A checkpoint copies each page only once, but alarms wait for it: 50 ms at this length.
    database.pragma('wal_autocheckpoint = 2000');
    if (!database.prepare("select 1 from sqlite_schema where name = 'migrations'").get()) {
      throw lostDatabase(dataDir, 'holds nothing of Farm Climate');
    }
    const format = await formatOf(db);
    if (isOutdated(format)) await hooks.beforeUpgrade?.(format, db);
    await migrate(db, 'sqlite');
    // Only now, since it writes to the file: a database that is refused stays as it was.
    database.pragma('journal_mode = WAL');
    giveBackSpace(database);
  } catch (error) {
    database.close();
    throw error;
  }
  return { engine: 'sqlite', db, longReads: takingTurns(db) };
}

async function openPostgres(url: string): Promise<Storage> {
  const migrator = connectPostgres(longQueryConfig(url), 1);
  await migrate(migrator, 'postgres').finally(() => migrator.destroy());
  return {
    engine: 'postgres',
    db: connectPostgres(shortQueryConfig(url), POOL_SIZES.short),
    longReads: takingTurns(connectPostgres(longQueryConfig(url), POOL_SIZES.long)),
  };
}

export async function closeStorage({ engine, db, longReads }: Storage): Promise<void> {
  if (engine === 'postgres') await longReads.destroy();
  await db.destroy();
}

export function openStorage(options: StorageOptions, hooks: SqliteHooks = {}): Promise<Storage> {
  const { dataDir, databaseUrl } = options;
  return (databaseUrl ? openPostgres(databaseUrl) : openSqlite(dataDir, hooks)).catch(
    (error: unknown) => {
      throw cannotOpen(options, error);
    },
  );
}
