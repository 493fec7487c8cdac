/** A file that holds disk space back, and gives it to the database a slice at a time. */
import { randomBytes } from 'node:crypto';
import { existsSync, statfsSync, statSync, truncateSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import type { RunCommit } from './commit';
import { isDiskFailure } from './failures';
import type { Database } from './tables';

const RESERVE_FILE = 'reserve';
const MAX_RESERVE_BYTES = 32 * 2 ** 20;
const MAX_SHARE_OF_DISK = 1 / 8;
/** Small, because whatever filled the disk may take what is set free. */
const SLICE_BYTES = 2 ** 19;

export interface DiskSpace {
  free: number;
  total: number;
}

export function diskSpace(folder: string): DiskSpace {
  const { bavail, blocks, bsize } = statfsSync(folder);
  return { free: bavail * bsize, total: blocks * bsize };
}

export function isFull({ free }: DiskSpace): boolean {
  return free < 2 * SLICE_BYTES;
}

function reserveBytes(dataDir: string): number {
  return statSync(join(dataDir, RESERVE_FILE), { throwIfNoEntry: false })?.size ?? 0;
}

/** Says whether there was one to give. */
function releaseSlice(dataDir: string): boolean {
  try {
    const bytes = reserveBytes(dataDir);
    truncateSync(join(dataDir, RESERVE_FILE), Math.max(0, bytes - SLICE_BYTES));
    return bytes > 0;
  } catch {
    return false;
  }
}

/** Opening a database writes its journal and that journal's index. */
export function makeRoomToOpen(dataDir: string): void {
  if (isFull(diskSpace(dataDir))) releaseSlice(dataDir);
}

/** Never takes more than half of what is free. */
export async function fillReserve(dataDir: string): Promise<void> {
  const { free, total } = diskSpace(dataDir);
  const missing = Math.min(MAX_RESERVE_BYTES, total * MAX_SHARE_OF_DISK) - reserveBytes(dataDir);
  if (missing < SLICE_BYTES || free < 2 * (missing + SLICE_BYTES)) return;
  // Random, or a disk that compresses would hold nothing back.
  const slices = Array<Buffer>(Math.floor(missing / SLICE_BYTES)).fill(randomBytes(SLICE_BYTES));
  for (const slice of slices) await appendFile(join(dataDir, RESERVE_FILE), slice, { mode: 0o600 });
}

/** A commit that meets a full disk is run again, with room made for it. */
export function withReserve(commit: RunCommit, db: Database, dataDir: string): RunCommit {
  /** After a checkpoint the journal starts again, in the space that it has. */
  const reuseJournal = (): Promise<boolean> =>
    sql<{ log: number; checkpointed: number }>`pragma wal_checkpoint(passive)`.execute(db).then(
      ({ rows: [row] }) => row?.log === row?.checkpointed,
      () => false,
    );

  return async (work) => {
    for (let tries = 1; ; tries += 1) {
      try {
        return await commit(work);
      } catch (error) {
        if (!isDiskFailure(error) || !existsSync(dataDir) || !isFull(diskSpace(dataDir)))
          throw error;
        if (tries === 1 && (await reuseJournal())) continue;
        if (!releaseSlice(dataDir)) throw error;
        await reuseJournal();
      }
    }
  };
}
