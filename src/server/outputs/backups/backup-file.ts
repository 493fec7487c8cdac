/**
 * A backup is one SQLite database, whichever engine it came from. Two fields of its header that
 * SQLite leaves to applications seal it: a mark, and a checksum of all that follows the header.
 */
import { createHash } from 'node:crypto';
import { createReadStream, rmSync } from 'node:fs';
import { open, stat, writeFile } from 'node:fs/promises';
import Sqlite from 'better-sqlite3';
import { formatOf } from '../../platform/db/migrate';
import { overSqlite } from '../../platform/db/sqlite';
import { causeOf, codeOf, StartError } from '../../platform/runtime/errors';

const HEADER = { bytes: 100, journalAt: 18, checksumAt: 60, markAt: 68 };
const WRITE_AHEAD_JOURNAL = 2;
const MARK = Buffer.from('FaCl');

/** A database of ours, open for reading. */
export interface Source {
  database: Sqlite.Database;
  format: string[];
}

async function checksumOf(file: string): Promise<Buffer> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { start: HEADER.bytes })) hash.update(chunk);
  return hash.digest().subarray(0, 4);
}

async function headerOf(file: string): Promise<Buffer> {
  const header = Buffer.alloc(HEADER.bytes);
  const handle = await open(file);
  await handle.read(header, 0, HEADER.bytes, 0).finally(() => handle.close());
  return header;
}

/** A SQLite file, or one whose first page is not written yet. */
export async function mayBeDraft(file: string): Promise<boolean> {
  const header = await headerOf(file);
  return header.toString('latin1').startsWith('SQLite format 3') || !header.some(Boolean);
}

/** Null for any other file, and for a backup that a server has since used as its database. */
export async function sealOf(file: string): Promise<Buffer | null> {
  const header = await headerOf(file);
  const field = (at: number): Buffer => header.subarray(at, at + 4);
  const isLive = header[HEADER.journalAt] === WRITE_AHEAD_JOURNAL;
  return field(HEADER.markAt).equals(MARK) && !isLive ? field(HEADER.checksumAt) : null;
}

export async function seal(file: string): Promise<void> {
  const checksum = await checksumOf(file);
  const handle = await open(file, 'r+');
  try {
    await handle.write(MARK, 0, MARK.length, HEADER.markAt);
    await handle.write(checksum, 0, checksum.length, HEADER.checksumAt);
  } finally {
    await handle.close();
  }
}

/** The key that signs sign-ins, which restores and moves keep. Null if the file does not tell. */
export function installationOf(file: string): string | null {
  let database: Sqlite.Database | undefined;
  try {
    database = new Sqlite(file, { readonly: true });
    const key = database.prepare<[], string>("select value from secrets where name = 'session'");
    return key.pluck().get() ?? null;
  } catch {
    return null;
  } finally {
    database?.close();
  }
}

/** Puts a file, or the names in a folder, on the disk. */
export async function flush(path: string, flags: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** Gives `fill` an empty file that only its owner can read, and leaves none if it fails. */
export async function writeDraft(file: string, fill: () => Promise<void>): Promise<void> {
  const remove = (): void => {
    for (const suffix of ['', '-journal', '-wal', '-shm']) rmSync(file + suffix, { force: true });
  };
  remove();
  await writeFile(file, '', { mode: 0o600 });
  try {
    await fill();
    await flush(file, 'r+');
  } catch (error) {
    remove();
    throw error;
  }
}

/** Refuses a file that is not ours, or is from a newer release. It changes nothing. */
export async function withSource<Result>(
  file: string,
  work: (source: Source) => Promise<Result>,
): Promise<Result> {
  const database = new Sqlite(file, { readonly: true });
  try {
    const format = await formatOf(overSqlite(database), file).catch((error: unknown) => {
      if (error instanceof StartError) throw error;
      throw new Error(`${file} is damaged, or is not from Farm Climate (${causeOf(error)}).`);
    });
    if (format.length === 0) throw new Error(`${file} is not from Farm Climate.`);
    return await work({ database, format });
  } finally {
    database.close();
  }
}

function hasSoundStructure({ database }: Source): boolean {
  try {
    return database.pragma('integrity_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (codeOf(error).startsWith('SQLITE_CORRUPT')) return false;
    throw error;
  }
}

/** The same, for a backup or a database's own file, which it first reads to the end for damage. */
export async function withSoundSource<Result>(
  file: string,
  work: (source: Source) => Promise<Result>,
): Promise<Result> {
  const found = await stat(file).catch(() => null);
  if (found?.isDirectory()) throw new Error(`${file} is a folder. Name the backup's file.`);
  if (!found?.isFile()) throw new Error(`There is no file ${file}.`);
  const damaged = new Error(`${file} is damaged. Nothing was changed.`);
  const checksum = await sealOf(file);
  if (checksum && !checksum.equals(await checksumOf(file))) throw damaged;
  return withSource(file, (source) => {
    if (!checksum && !hasSoundStructure(source)) throw damaged;
    return work(source);
  });
}
