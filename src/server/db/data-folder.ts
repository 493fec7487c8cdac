/** The folder that holds a SQLite installation. */
import {
  accessSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { StartError } from '../start-error';
import { causeOf, codeOf } from '../thrown';
import { lockFile } from './sqlite';

export const SQLITE_FILE = 'farm-climate.db';
const LOCK_FILE = 'farm-climate.lock';
const MOVED_FILE = 'moved-to-postgres';

/** SQLite would not say why it cannot open a file that is another user's. */
export function assertMayRead(dataDir: string): void {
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
  if (existsSync(file)) return file;
  throw new Error(`There is no database in ${dataDir}. Name its folder with --data.`);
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
export function claimDataFolder(dataDir: string): () => void {
  makeDataFolder(dataDir);
  const release = lockFile(join(dataDir, LOCK_FILE));
  if (release) return release;
  throw new StartError(
    `The data folder ${resolve(dataDir)} is in use by a running server or restore. Stop that first, or choose another with --data.`,
  );
}

/** After a restore with sudo, the server's own user must still be able to open the files. */
export function giveToFolderOwner(dataDir: string): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = statSync(dataDir);
  for (const name of [SQLITE_FILE, LOCK_FILE]) chownSync(join(dataDir, name), uid, gid);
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
