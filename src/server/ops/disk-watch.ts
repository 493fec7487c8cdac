import type { FastifyBaseLogger } from 'fastify';
import { SECOND_MS } from '../../domain/time';
import type { RunCommit } from '../db/commit';
import { isDiskFailure } from '../db/failures';

/** Longer than a refused device is told to wait, so that a fault that lasts shows unbroken. */
const REMEMBER_FAILURE_MS = 6 * SECOND_MS;

export interface DiskWatch {
  commit: RunCommit;
  isFailing(): boolean;
}

/** A disk that is nearly full takes the watchdog's small writes, yet refuses readings. */
export function watchDisk(
  commit: RunCommit,
  clock: () => number,
  log: FastifyBaseLogger,
): DiskWatch {
  let failedAt = Number.NEGATIVE_INFINITY;
  const isFailing = (): boolean => Math.abs(clock() - failedAt) < REMEMBER_FAILURE_MS;
  return {
    isFailing,
    commit: (work) =>
      commit(work).catch((error: unknown) => {
        if (!isDiskFailure(error)) throw error;
        if (!isFailing()) log.error({ err: error }, 'The database cannot be written');
        failedAt = clock();
        throw error;
      }),
  };
}
