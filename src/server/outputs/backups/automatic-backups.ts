/** The backups that a server on SQLite makes by itself: each night, and before an upgrade. */
import { hash } from 'node:crypto';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import { sql } from 'kysely';
import type { ServerState } from '../../../domain/api/summary';
import { HOUR_MS, SECOND_MS, toIso } from '../../../domain/time/durations';
import { BACKUPS_FOLDER, giveToFolderOwner, SQLITE_FILE } from '../../platform/db/data-folder';
import { diskSpace } from '../../platform/db/reserve';
import type { Database } from '../../platform/db/tables';
import { causeOf, StartError } from '../../platform/runtime/errors';
import { repeat } from '../../platform/runtime/repeat';
import { backUp, removeDeadDrafts } from './backup';
import { writeDraft } from './backup-file';

const NIGHTLY_BACKUPS = 5;
/** A backup is due from this time of the machine's day. */
const NIGHT_ENDS_MS = 3 * HOUR_MS;
const LOOK_EVERY_MS = 10 * SECOND_MS;
const RETRY_AFTER_MS = HOUR_MS;
/** A backup leaves free the lesser of these, and at least its own size. */
const LEFT_FREE = { bytes: 2 ** 30, share: 0.1 };

export interface BackupOptions {
  dataDir: string;
  /** By default, `backups` in the data folder. */
  backupTo?: string;
}

interface NightlyBackups {
  /** Makes one if it is due. */
  check(): Promise<void>;
  isFailing(): boolean;
  describe(): Promise<ServerState['backups']>;
  stop(): Promise<void>;
}

interface Nightly {
  file: string;
  /** Backups are ordered by this, and never by a clock that may have been wrong. */
  number: number;
  at: number;
  bytes: number;
}

function folderOf({ dataDir, backupTo }: BackupOptions): string {
  return backupTo ?? join(dataDir, BACKUPS_FOLDER);
}

/** In each file's name, so that installations that share a folder leave each other's alone. */
async function installationTag(db: Database): Promise<string> {
  const key = db.selectFrom('secrets').select('value').where('name', '=', 'session');
  return hash('sha256', (await key.executeTakeFirst())?.value ?? '').slice(0, 8);
}

/** Oldest first. */
async function listNightly(folder: string, tag: string): Promise<Nightly[]> {
  const pattern = new RegExp(`^nightly-${tag}-(\\d+)-([\\d-]{10})T(\\d\\d)(\\d\\d)Z\\.db$`);
  const found: Nightly[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const [, number, day, hour, minute] = pattern.exec(name) ?? [];
    if (!number) continue;
    const file = join(folder, name);
    const at = Date.parse(`${day}T${hour}:${minute}Z`);
    found.push({ file, number: Number(number), at, bytes: (await stat(file)).size });
  }
  return found.sort((a, b) => a.number - b.number);
}

/** Gives up older nightly backups if that makes room, but never the newest. */
async function makeRoom(folder: string, db: Database, nightly: Nightly[]): Promise<void> {
  const { rows } = await sql<{ bytes: number }>`
    select (page_count - freelist_count) * page_size as bytes
    from pragma_page_count, pragma_freelist_count, pragma_page_size`.execute(db);
  const bytes = rows[0]?.bytes ?? 0;
  const { free, total } = diskSpace(folder);
  const margin = Math.max(bytes, Math.min(LEFT_FREE.bytes, total * LEFT_FREE.share));
  let lacking = bytes + margin - free;
  const spare = nightly.slice(0, -1);
  if (lacking > spare.reduce((sum, each) => sum + each.bytes, 0)) {
    throw new Error(`${folder} needs ${Math.ceil(lacking / 1e6)} MB more of free space`);
  }
  for (const old of spare) {
    if (lacking <= 0) return;
    await rm(old.file);
    lacking -= old.bytes;
  }
}

async function prepareFolder(folder: string, db: Database, tag: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await removeDeadDrafts(folder);
  await makeRoom(folder, db, await listNightly(folder, tag));
}

/** One is kept for each format that the database has had. */
export async function backUpBeforeUpgrade(
  options: BackupOptions,
  format: string[],
  db: Database,
): Promise<void> {
  const { dataDir, backupTo } = options;
  const folder = folderOf(options);
  try {
    const tag = await installationTag(db);
    const name = `before-upgrade-${tag}-from-${[...format].sort().at(-1)}.db`;
    await prepareFolder(folder, db, tag);
    await backUp({ dataDir }, join(folder, name));
    if (!backupTo) giveToFolderOwner(dataDir, [BACKUPS_FOLDER, join(BACKUPS_FOLDER, name)]);
  } catch (error) {
    throw new StartError(
      `The database was not upgraded, because it could not be backed up first (${causeOf(error)}). Mend that, or name another folder with --backup-to.`,
    );
  }
}

/** A deleted database lives on while it is open. This saves it where the next start will look. */
export async function rescueDeleted(options: BackupOptions, db: Database): Promise<string> {
  const folder = folderOf(options);
  const file = join(folder, `rescued-${Date.now()}.db`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeDraft(file, async () => void (await sql`vacuum into ${file}`.execute(db)));
  return file;
}

function nightOf(at: number): string {
  return new Date(at - NIGHT_ENDS_MS).toDateString();
}

interface NightlyNeeds {
  db: Database;
  clock: () => number;
  log: FastifyBaseLogger;
  /** A database that may be damaged must not push the good backups out. */
  isSound(): boolean;
}

export async function startNightlyBackups(
  options: BackupOptions,
  { db, clock, log, isSound }: NightlyNeeds,
): Promise<NightlyBackups> {
  const { dataDir } = options;
  const folder = folderOf(options);
  const tag = await installationTag(db);
  const startedAt = performance.now();
  let failure: { at: number; cause: string } | null = null;
  let isAsked = false;
  await removeDeadDrafts(folder);
  await removeDeadDrafts(dataDir);
  await rm(join(dataDir, `${SQLITE_FILE}.partial`), { force: true });

  async function backUpIfDue(now: number, stopped: AbortSignal): Promise<void> {
    const last = (await listNightly(folder, tag)).at(-1);
    if (last && nightOf(last.at) === nightOf(now)) return;
    await prepareFolder(folder, db, tag);
    const number = String((last?.number ?? 0) + 1).padStart(4, '0');
    const time = toIso(now).slice(0, 16).replace(':', '');
    await backUp({ dataDir }, join(folder, `nightly-${tag}-${number}-${time}Z.db`), stopped);
    for (const old of (await listNightly(folder, tag)).slice(0, -NIGHTLY_BACKUPS)) {
      await rm(old.file);
    }
  }

  async function pass(stopped: AbortSignal): Promise<void> {
    const now = clock();
    // A start has enough to do.
    if (!isAsked && performance.now() - startedAt < LOOK_EVERY_MS) return;
    if (!isSound() || (failure && Math.abs(now - failure.at) < RETRY_AFTER_MS)) return;
    try {
      await backUpIfDue(now, stopped);
      failure = null;
    } catch (error) {
      if (stopped.aborted) return;
      log.error({ err: error }, 'The nightly backup failed');
      failure = { at: now, cause: causeOf(error) };
    }
  }

  const passes = repeat(LOOK_EVERY_MS, pass, (err) => log.error({ err }, 'Backups have stopped'));
  return {
    check() {
      isAsked = true;
      return passes.run();
    },
    isFailing: () => failure !== null,
    async describe() {
      const last = (await listNightly(folder, tag)).at(-1);
      return {
        folder,
        last: last ? { file: last.file, at: toIso(last.at), bytes: last.bytes } : null,
        failure: failure?.cause ?? null,
      };
    },
    stop: passes.stop,
  };
}
