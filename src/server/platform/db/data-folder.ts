/** The folder that holds a SQLite installation. */
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { causeOf, codeOf, StartError } from '../runtime/errors';
import { lockFile } from './sqlite';

export const SQLITE_FILE = 'farm-climate.db';
export const BACKUPS_FOLDER = 'backups';
const LOCK_FILE = 'farm-climate.lock';
const MOVED_FILE = 'moved-to-postgres';

/** SQLite would not say why it cannot open a file that is another user's. */
function assertMayRead(dataDir: string): void {
  const file = resolve(dataDir, SQLITE_FILE);
  try {
    accessSync(file, constants.R_OK);
  } catch (error) {
    if (codeOf(error) !== 'EACCES') return;
    throw new StartError(`This user may not read ${file}. Run as the user who owns it.`);
  }
}

/** The database's file, for a command that must not make an empty one in a mistyped folder. */
export function existingSqliteFile(dataDir: string): string {
  assertMayRead(dataDir);
  const file = join(dataDir, SQLITE_FILE);
  if (!existsSync(file)) {
    throw new Error(`There is no database in ${dataDir}. Name its folder with --data.`);
  }
  // SQLite would take it for a new database, and delete the journal beside it.
  if (statSync(file).size === 0) throw lostDatabase(dataDir, 'is empty');
  return file;
}

/** Tells one file from another that has taken its name. Null if there is none. */
export function identityOf(file: string): string | null {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${dev}/${ino}`;
  } catch {
    return null;
  }
}

export function restoreAdvice(dataDir: string): string {
  const backups = resolve(dataDir, BACKUPS_FOLDER);
  return `Bring back a backup, from ${backups} or where --backup-to put it: farm-climate restore FILE --data ${resolve(dataDir)}`;
}

export function lostDatabase(dataDir: string, how: string): StartError {
  return new StartError(
    `The database ${resolve(dataDir, SQLITE_FILE)} ${how}. ${restoreAdvice(dataDir)}. To start with nothing, name a new folder with --data.`,
  );
}

function wasInUse(dataDir: string): boolean {
  if ([LOCK_FILE, `${SQLITE_FILE}-wal`].some((name) => existsSync(join(dataDir, name))))
    return true;
  const backups = join(dataDir, BACKUPS_FOLDER);
  return existsSync(backups) && readdirSync(backups).some((name) => name.endsWith('.db'));
}

/** Gives the database's file. Only a folder that never had one gets a new one. */
export function ensureSqliteFile(dataDir: string): string {
  makeDataFolder(dataDir);
  assertNotMoved(dataDir);
  const file = join(dataDir, SQLITE_FILE);
  if (existsSync(file)) return existingSqliteFile(dataDir);
  if (wasInUse(dataDir)) throw lostDatabase(dataDir, 'is missing, though its folder was in use');
  // It appears with its first table, so that a start that is cut short leaves no empty file.
  const draft = `${file}.${process.pid}.partial`;
  try {
    writeFileSync(draft, '', { mode: 0o600 });
    new Sqlite(draft).exec('create table migrations (name text primary key)').close();
    if (!existsSync(file)) renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  return file;
}

/** The folder may hold other things, so only our files are closed to other users. */
export function makeFilesPrivate(dataDir: string): void {
  for (const name of readdirSync(dataDir)) {
    if (!/^(farm-climate\.(db|lock)|before-restore-)/.test(name)) continue;
    try {
      chmodSync(join(dataDir, name), 0o600);
    } catch {
      // Another user's file, or a disk that keeps no permissions.
    }
  }
}

export function makeDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    const cause = codeOf(error) === 'EEXIST' ? 'it is a file' : causeOf(error);
    throw new StartError(`The data folder ${resolve(dataDir)} cannot be written: ${cause}`);
  }
}

/** One server, restore or move at a time uses a folder. Gives the function that lets it go. */
export function lockDataFolder(dataDir: string): () => void {
  makeDataFolder(dataDir);
  const release = lockFile(join(dataDir, LOCK_FILE));
  makeFilesPrivate(dataDir);
  if (release) return release;
  throw new StartError(
    `The data folder ${resolve(dataDir)} is in use by a running server or restore. Stop that first, or choose another with --data.`,
  );
}

/** After a restore with sudo, the server's own user must still be able to open the files. */
export function giveToFolderOwner(
  dataDir: string,
  names: string[] = [SQLITE_FILE, LOCK_FILE],
): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = statSync(dataDir);
  for (const name of names) chownSync(join(dataDir, name), uid, gid);
}

export function markAsMoved(dataDir: string): void {
  writeFileSync(join(dataDir, MOVED_FILE), 'Delete this file to use the SQLite database again.\n');
}

/** A job that was never given the new setting would serve, or back up, the data of long ago. */
export function assertNotMoved(dataDir: string): void {
  const mark = resolve(dataDir, MOVED_FILE);
  if (!existsSync(mark)) return;
  throw new StartError(
    `This installation was moved to PostgreSQL. Set FARM_DATABASE_URL, or delete ${mark} to go back to the data as it was then.`,
  );
}
