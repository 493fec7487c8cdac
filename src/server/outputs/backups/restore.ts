import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import {
  assertNotMoved,
  existingSqliteFile,
  giveToFolderOwner,
  lockDataFolder,
  makeDataFolder,
  markAsMoved,
  SQLITE_FILE,
} from '../../platform/db/data-folder';
import { applyMigrations } from '../../platform/db/migrate';
import type { StorageOptions } from '../../platform/db/open-storage';
import { LOCKS } from '../../platform/db/postgres';
import type { Database } from '../../platform/db/tables';
import { causeOf } from '../../platform/runtime/errors';
import { backUpPostgres, hasInstallation, withPostgres } from './backup';
import { flush, type Source, withSoundSource, withSource, writeDraft } from './backup-file';
import { copyToPostgres, tablesOf } from './copy-tables';

/** The file that now holds what was there before, which `restore` takes back. Null if nothing was. */
export type Kept = string | null;

function keptName(dataDir: string): string {
  return join(dataDir, `before-restore-${new Date().toISOString().replace(/[:.]/g, '-')}.db`);
}

/** Unread, since it may be damaged, and with its journal, which may hold the last commits. */
function setAside(file: string, kept: string): Kept {
  const parts = ['', '-wal', '-shm', '-journal'].filter((suffix) => existsSync(file + suffix));
  for (const suffix of parts) renameSync(file + suffix, kept + suffix);
  return parts.includes('') ? kept : null;
}

async function restoreSqlite(dataDir: string, backup: string): Promise<Kept> {
  assertNotMoved(dataDir);
  const file = join(dataDir, SQLITE_FILE);
  const draft = `${file}.partial`;
  let release = (): void => {};
  try {
    await withSoundSource(backup, (source) => {
      release = lockDataFolder(dataDir);
      return writeDraft(draft, async () => {
        source.database.prepare('vacuum into ?').run(draft);
        const database = new Sqlite(draft);
        database.exec('pragma application_id = 0; pragma user_version = 0').close();
      });
    });
    const kept = setAside(file, keptName(dataDir));
    renameSync(draft, file);
    giveToFolderOwner(dataDir);
    await flush(dataDir, 'r').catch(() => {});
    return kept;
  } finally {
    release();
  }
}

async function keepPostgres(db: Database, dataDir: string): Promise<Kept> {
  if (!(await hasInstallation(db))) return null;
  makeDataFolder(dataDir);
  const kept = keptName(dataDir);
  await backUpPostgres(db, kept).catch((error: unknown) => {
    const advice = 'Nothing was changed: restore into a new, empty database instead.';
    throw new Error(`What is in PostgreSQL now could not be kept (${causeOf(error)}). ${advice}`);
  });
  return kept;
}

function restorePostgres(options: Required<StorageOptions>, source: Source): Promise<Kept> {
  async function replaceAll(db: Database): Promise<Kept> {
    const lock = sql`select where pg_try_advisory_xact_lock(${LOCKS.inUse})`;
    if ((await lock.execute(db)).rows.length === 0) {
      throw new Error(
        'The PostgreSQL database is in use by a running server. Stop them all first.',
      );
    }
    // This transaction holds the lock, and waits while another keeps what is there.
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(db);
    const kept = await withPostgres(options, (other) => keepPostgres(other, options.dataDir));
    // Only tables that were kept are dropped: the database may hold someone else's too.
    const old = kept ? await withSource(kept, async ({ database }) => tablesOf(database)) : [];
    if (kept) await sql`drop table ${sql.join(old.map((table) => sql.id(table)))}`.execute(db);
    await applyMigrations(db, 'postgres', source.format);
    await copyToPostgres(source.database, db);
    return kept;
  }
  return withPostgres(options, (postgres) => postgres.transaction().execute(replaceAll));
}

/** Checks the whole backup before it changes anything. The next start brings its format up to date. */
export function restore({ dataDir, databaseUrl }: StorageOptions, backup: string): Promise<Kept> {
  if (!databaseUrl) return restoreSqlite(dataDir, backup);
  return withSoundSource(backup, (source) => restorePostgres({ dataDir, databaseUrl }, source));
}

async function hasDevices(db: Database): Promise<boolean> {
  if (!(await hasInstallation(db))) return false;
  return (await db.selectFrom('devices').select('id').limit(1).execute()).length > 0;
}

/** The folder's server must be stopped, or what it took meanwhile would be left behind. */
export async function moveToPostgres(options: Required<StorageOptions>): Promise<Kept> {
  const file = existingSqliteFile(options.dataDir);
  const release = lockDataFolder(options.dataDir);
  return withPostgres(options, async (db) => {
    if (await hasDevices(db)) {
      throw new Error('That PostgreSQL database already has devices. Name an empty one.');
    }
    const kept = await withSoundSource(file, (source) => restorePostgres(options, source));
    markAsMoved(options.dataDir);
    return kept;
  }).finally(release);
}
