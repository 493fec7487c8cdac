/** Works out, from what fails, whether the server can store and judge. */
import { SERVER_PROBLEMS, type ServerProblem } from '../../../domain/codes/errors';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import type { RunCommit } from '../../platform/db/commit';
import { isDamage, isDatabaseFault, problemOf } from '../../platform/db/failures';

/** Longer than a refused device is told to wait, so that a fault that lasts shows unbroken. */
const REMEMBER_FAILURE_MS = 6 * SECOND_MS;
/** For a fault that only some work meets, when that work does not come again to show it gone. */
const REMEMBER_PARTIAL_FAULT_MS = 15 * MINUTE_MS;

/** A clock that is set, or a machine that wakes, halts the watchdog only until its next pass. */
const WATCHDOG_GRACE_MS = SECOND_MS;

export interface Faults {
  /** `isWatching` is whether the watchdog's own reads and writes succeed. */
  problem(isWatching: boolean): ServerProblem | null;
  isDamaged(): boolean;
  /** Of a failed read, only damage counts: a long one may time out with nothing wrong. */
  noteRead(error: unknown): void;
  /** A check of the whole database has found it damaged, or sound. */
  noteCheck(isSound: boolean): void;
  watchCommits(commit: RunCommit): RunCommit;
  watchReadings<Result>(device: number, storing: Promise<Result>): Promise<Result>;
}

export function createFaults(elapsed: () => number): Faults {
  const failedAt = new Map<ServerProblem, number>();
  /** Small writes may succeed while readings fail, so these devices must be seen to get through. */
  const refused = new Set<number>();
  let isKnownDamaged = false;
  let haltedAt: number | null = null;

  function note(problem: ServerProblem | null): void {
    if (problem) failedAt.set(problem, elapsed());
  }

  function problem(isWatching: boolean): ServerProblem | null {
    if (isKnownDamaged) return 'database_damaged';
    // The fault is whole, so the watchdog will show when it ends.
    if (!isWatching) refused.clear();
    for (const [code, at] of failedAt) {
      const isPartial = refused.size > 0 || code === 'database_damaged';
      const remembered = isPartial ? REMEMBER_PARTIAL_FAULT_MS : REMEMBER_FAILURE_MS;
      if (isWatching && elapsed() - at >= remembered) failedAt.delete(code);
    }
    if (failedAt.size === 0) refused.clear();
    const noted = SERVER_PROBLEMS.find((code) => failedAt.has(code));
    haltedAt = isWatching ? null : (haltedAt ?? elapsed());
    const isHalted = haltedAt !== null && elapsed() - haltedAt >= WATCHDOG_GRACE_MS;
    return noted ?? (isHalted ? 'not_judging' : null);
  }

  return {
    problem,
    isDamaged: () => isKnownDamaged || failedAt.has('database_damaged'),
    noteRead: (error) => note(isDamage(error) ? 'database_damaged' : null),
    noteCheck(isSound) {
      isKnownDamaged = !isSound;
      if (isSound) failedAt.delete('database_damaged');
    },
    watchCommits: (commit) => (work) =>
      commit(work).catch((error: unknown) => {
        note(problemOf(error));
        throw error;
      }),
    async watchReadings(device, storing) {
      try {
        const result = await storing;
        refused.delete(device);
        return result;
      } catch (error) {
        const cause = problemOf(error) ?? (isDatabaseFault(error) ? 'not_judging' : null);
        note(cause);
        if (cause && cause !== 'database_away') refused.add(device);
        throw error;
      }
    },
  };
}
