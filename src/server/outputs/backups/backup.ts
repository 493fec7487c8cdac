import { readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { DAY_MS } from '../../../domain/time/durations';
import { assertNotMoved, existingSqliteFile } from '../../platform/db/data-folder';
import { applyMigrations, formatOf } from '../../platform/db/migrate';
import { cannotOpen, type StorageOptions } from '../../platform/db/open-storage';
import { connectPostgres, longQueryConfig } from '../../platform/db/postgres';
import { overSqlite } from '../../platform/db/sqlite';
import { runApart } from '../../platform/db/sqlite-process';
import type { Database } from '../../platform/db/tables';
import { codeOf } from '../../platform/runtime/errors';
import {
  flush,
  installationOf,
  mayBeDraft,
  seal,
  sealOf,
  withSource,
  writeDraft,
} from './backup-file';
import { copyFromPostgres } from './copy-tables';

/** One connection for the length of `work`. */
export async function withPostgres<Result>(
  options: Required<StorageOptions>,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const pool = connectPostgres(longQueryConfig(options.databaseUrl), 1);
  try {
    await sql`select`.execute(pool).catch((error: unknown) => {
      throw cannotOpen(options, error);
    });
    return await work(pool);
  } finally {
    await pool.destroy();
  }
}

export async function hasInstallation(postgres: Database): Promise<boolean> {
  const { rows } = await sql`select where to_regclass('migrations') is not null`.execute(postgres);
  return rows.length > 0;
}

/** An earlier backup, or an empty file, may be replaced. */
async function assertMayWrite(file: string): Promise<void> {
  const folder = await stat(dirname(file)).catch(() => null);
  if (!folder?.isDirectory()) throw new Error(`There is no folder ${dirname(file)}.`);
  const found = await stat(file).catch(() => null);
  if (!found || (found.isFile() && (found.size === 0 || (await sealOf(file))))) return;
  throw new Error(`${file} exists and is not a backup, so it was left alone. Name another file.`);
}

/** A mistyped folder must not replace the only good backup with an empty farm's. */
function assertSameInstallation(file: string, draft: string): void {
  const earlier = installationOf(file);
  if (earlier === null || earlier === installationOf(draft)) return;
  throw new Error(
    `${file} is another installation's backup, so it was left alone. Check --data and FARM_DATABASE_URL, or name another file.`,
  );
}

function isRunning(pid: number): boolean {
  try {
    // In a container, each run may have the same number.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Removes what a backup that was killed left in a folder. */
export async function removeDeadDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = /\.(\d+)\.partial$/.exec(name)?.[1];
    if (!pid) continue;
    const draft = join(folder, name);
    try {
      const isOld = Date.now() - (await stat(draft)).mtimeMs > DAY_MS;
      if ((isRunning(Number(pid)) && !isOld) || !(await mayBeDraft(draft))) continue;
      for (const suffix of ['-journal', '']) await rm(draft + suffix, { force: true });
    } catch {
      // Another user's, or gone meanwhile.
    }
  }
}

/** The file appears only when it is whole. */
async function writeBackup(file: string, fill: (draft: string) => Promise<void>): Promise<void> {
  await assertMayWrite(file);
  await removeDeadDrafts(dirname(file));
  const draft = `${file}.${process.pid}.partial`;
  await writeDraft(draft, async () => {
    await fill(draft);
    assertSameInstallation(file, draft);
    await seal(draft);
  });
  await rename(draft, file);
  // Windows cannot flush a folder.
  await flush(dirname(file), 'r').catch(() => {});
}

export function backUpPostgres(
  postgres: Database,
  file: string,
  signal?: AbortSignal,
): Promise<void> {
  const oneMoment = postgres.transaction().setIsolationLevel('repeatable read');
  return writeBackup(file, (draft) =>
    oneMoment.execute(async (db) => {
      const sqlite = new Sqlite(draft);
      try {
        // A draft is flushed once, at its end, or else thrown away.
        sqlite.pragma('synchronous = OFF');
        await applyMigrations(overSqlite(sqlite), 'sqlite', await formatOf(db));
        await copyFromPostgres(db, sqlite, signal);
      } finally {
        sqlite.close();
      }
    }),
  );
}

/** Only reads, and never migrates: a new release can back up an old database before its start. */
export async function backUp(
  { dataDir, databaseUrl }: StorageOptions,
  file: string,
  signal?: AbortSignal,
): Promise<void> {
  if (!databaseUrl) {
    assertNotMoved(dataDir);
    const source = existingSqliteFile(dataDir);
    return withSource(source, () =>
      writeBackup(file, async (draft) => {
        await runApart(source, ['vacuum into ?', draft], signal);
      }),
    );
  }
  return withPostgres({ dataDir, databaseUrl }, async (db) => {
    if (!(await hasInstallation(db)))
      throw new Error('That PostgreSQL database holds no Farm Climate.');
    await backUpPostgres(db, file, signal);
  });
}
