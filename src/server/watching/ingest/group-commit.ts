import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Commit, RunCommit } from '../../platform/db/commit';
import { isStorageFailure } from '../../platform/db/failures';
import { overloaded } from '../../platform/http/http-error';

const MAX_JOBS_A_COMMIT = 256;
/** So that a run of full batches keeps an alarm waiting for only a moment. */
const MAX_READINGS_A_COMMIT = 20_000;
/** Some seconds of work. Past it, a device is better told to come back than left to wait. */
const MAX_WAITING_READINGS = 200_000;

const MAX_BATCH_WAIT_MS = 10;
/** So many are worth a flush of their own, and left waiting they would burden the garbage collector. */
const MIN_READINGS_AT_ONCE = 2000;
/** A new connection takes so many turns to bring its job: to be accepted, read and identified. */
const CALM_TURNS = 3;

/** A fleet's steady trickle would otherwise have a commit for every reading or two. */
const TRICKLE = { everyMs: 25, maxDevices: 24 };

export interface Job {
  device: number;
  readings: number;
}

interface Waiter<Task, Result> {
  job: Task;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Each device's first job, then each one's second, and so on. The first wave takes every lock. */
function inWaves<Each extends { job: Job }>(waiters: readonly Each[]): Each[][] {
  const waves: Each[][] = [];
  const turns = new Map<number, number>();
  for (const waiter of waiters) {
    const turn = turns.get(waiter.job.device) ?? 0;
    turns.set(waiter.job.device, turn + 1);
    waves[turn] ??= [];
    waves[turn].push(waiter);
  }
  return waves;
}

/**
 * Lets jobs that wait together share one commit, since the flush is most of a write's cost. `work`
 * is given jobs of different devices, and gives a result for each. A job settles once its commit is
 * on the disk.
 */
export function createGroupCommit<Task extends Job, Result>(
  runCommit: RunCommit,
  work: (commit: Commit, jobs: Task[]) => Promise<Result[]>,
): (job: Task) => Promise<Result> {
  const queue: Waiter<Task, Result>[] = [];
  let waitingReadings = 0;
  let isDraining = false;
  let last = { at: 0, devices: new Set<number>() };

  async function commitTogether(waiters: Waiter<Task, Result>[]): Promise<void> {
    last = { at: performance.now(), devices: new Set(waiters.map(({ job }) => job.device)) };
    const waves = inWaves(waiters);
    try {
      const results = await runCommit(async (commit) => {
        const done: Result[] = [];
        for (const wave of waves) {
          const jobs = wave.map(({ job }) => job);
          done.push(...(await work(commit, jobs)));
        }
        return done;
      });
      const answered = waves.flat();
      for (const [index, result] of results.entries()) answered[index]?.resolve(result);
    } catch (error) {
      // One job's fault must not cost the others. A database that is away is no job's fault.
      const isFinal = waiters.length === 1 || isStorageFailure(error);
      if (isFinal) for (const { reject } of waiters) reject(error);
      else for (const waiter of waiters) await commitTogether([waiter]);
    }
  }

  function takeSome(): Waiter<Task, Result>[] {
    let readings = 0;
    const end = queue.findIndex(({ job }, index) => {
      readings += job.readings;
      return index + 1 === MAX_JOBS_A_COMMIT || readings >= MAX_READINGS_A_COMMIT;
    });
    return queue.splice(0, end + 1 || queue.length);
  }

  /**
   * Node accepts one connection in a turn of its loop, and most devices open one for each reading.
   * A commit in every turn would hold them all to the disk's pace.
   */
  async function untilArrivalsPause(): Promise<void> {
    const end = performance.now() + MAX_BATCH_WAIT_MS;
    for (let calmTurns = 0; calmTurns < CALM_TURNS && performance.now() < end; calmTurns += 1) {
      const before = queue.length;
      await setImmediate();
      if (queue.length > before) calmTurns = -1;
    }
  }

  /** Senders that only wait for their answers to send again are no trickle: the same ones come back. */
  function restMs(): number {
    const { at, devices } = last;
    const isTrickle =
      devices.size > 1 &&
      devices.size <= TRICKLE.maxDevices &&
      !queue.some(({ job }) => devices.has(job.device));
    return isTrickle ? at + TRICKLE.everyMs - performance.now() : 0;
  }

  async function drain(first: Job): Promise<void> {
    isDraining = true;
    if (first.readings >= MIN_READINGS_AT_ONCE) await commitTogether(takeSome());
    while (queue.length > 0) {
      const waitMs = restMs();
      if (waitMs >= 1) await sleep(waitMs);
      await untilArrivalsPause();
      await commitTogether(takeSome());
    }
    isDraining = false;
  }

  return async (job) => {
    if (waitingReadings >= MAX_WAITING_READINGS) throw overloaded();
    waitingReadings += job.readings;
    try {
      return await new Promise((resolve, reject) => {
        queue.push({ job, resolve, reject });
        if (!isDraining) void drain(job);
      });
    } finally {
      waitingReadings -= job.readings;
    }
  };
}
