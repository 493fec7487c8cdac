/** Watches what no failed statement would reveal about a SQLite installation. */
import { closeSync, fstatSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import { sql } from 'kysely';
import { SECOND_MS } from '../../../domain/time/durations';
import { identityOf, SQLITE_FILE } from '../../platform/db/data-folder';
import { isDamage } from '../../platform/db/failures';
import { type DiskSpace, diskSpace, fillReserve, isFull } from '../../platform/db/reserve';
import { runApart } from '../../platform/db/sqlite-process';
import type { Database } from '../../platform/db/tables';
import { repeat } from '../../platform/runtime/repeat';
import type { Faults } from './faults';

const LOOK_EVERY_MS = 2 * SECOND_MS;
/** A disk is low under the lesser of these. */
const LOW_DISK = { bytes: 5 * 2 ** 30, share: 0.1 };
const MIN_CHECK_PAUSE_MS = 15 * SECOND_MS;
/** Reading the whole database takes at most a hundredth of the time. */
const PAUSE_PER_CHECK_TIME = 100;

export interface FolderWatch {
  /** Whether the files that are open are no longer those in the folder. */
  isLost(): boolean;
  /** The same from one look in each turn of the event loop, in which thousands of screens may ask. */
  looksLost(): boolean;
  isDeleted(): boolean;
  /** Null while the folder is gone. */
  space(): DiskSpace | null;
  diskWarning(): 'on_reserve' | 'disk_low' | null;
  check(): Promise<void>;
  stop(): Promise<void>;
  /** Only once the database is closed: closing a file ends all of this process's locks on it. */
  close(): void;
}

export function watchFolder(
  dataDir: string,
  db: Database,
  faults: Faults,
  log: FastifyBaseLogger,
): FolderWatch {
  const file = join(dataDir, SQLITE_FILE);
  const handle = openSync(file, 'r');
  const identities = [file, `${file}-wal`].map((path) => ({ path, opened: identityOf(path) }));
  const isLost = (): boolean => identities.some(({ path, opened }) => identityOf(path) !== opened);
  let lostThisTurn: boolean | undefined;
  let nextCheckAt = performance.now() + LOOK_EVERY_MS;

  function space(): DiskSpace | null {
    try {
      return diskSpace(dataDir);
    } catch {
      return null;
    }
  }

  function diskWarning(): ReturnType<FolderWatch['diskWarning']> {
    const disk = space();
    if (!disk?.total) return null;
    if (isFull(disk)) return 'on_reserve';
    return disk.free < Math.min(LOW_DISK.bytes, disk.total * LOW_DISK.share) ? 'disk_low' : null;
  }

  /** A page that is cached, or seldom read, can be damaged for days before a statement fails. */
  async function checkForDamage(stopped: AbortSignal): Promise<void> {
    const startedAt = performance.now();
    if (startedAt < nextCheckAt || isLost()) return;
    // SQLite would call an empty file sound, and delete the journal beside it.
    if (fstatSync(handle).size === 0) return faults.noteCheck(false);
    const wasDamaged = faults.isDamaged();
    try {
      const check = wasDamaged ? 'integrity_check' : 'quick_check';
      const isSound = (await runApart(file, [`pragma ${check}(1)`], stopped)) === 'ok';
      // The damaged page may still be in the cache.
      if (isSound && wasDamaged) await sql`pragma shrink_memory`.execute(db);
      if (!isSound || wasDamaged) faults.noteCheck(isSound);
    } catch (error) {
      if (isDamage(error)) faults.noteCheck(false);
      else if (!stopped.aborted) throw error;
    } finally {
      const pauseMs = (performance.now() - startedAt) * PAUSE_PER_CHECK_TIME;
      nextCheckAt = performance.now() + Math.max(MIN_CHECK_PAUSE_MS, pauseMs);
    }
  }

  const checks = repeat(LOOK_EVERY_MS, checkForDamage, (err) =>
    log.warn({ err }, 'The database could not be checked for damage'),
  );
  const fills = repeat(
    LOOK_EVERY_MS,
    async () => (isLost() ? undefined : fillReserve(dataDir)),
    (err) => log.warn({ err }, 'No disk space could be kept in reserve'),
  );

  return {
    isLost,
    looksLost() {
      if (lostThisTurn === undefined) {
        setImmediate(() => {
          lostThisTurn = undefined;
        });
      }
      lostThisTurn ??= isLost();
      return lostThisTurn;
    },
    isDeleted: () => fstatSync(handle).nlink === 0,
    space,
    diskWarning,
    async check() {
      await fills.run();
      await checks.run();
      nextCheckAt = 0;
      await checks.run();
    },
    stop: async () => void (await Promise.all([checks.stop(), fills.stop()])),
    close: () => closeSync(handle),
  };
}
