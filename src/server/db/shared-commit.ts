import { setImmediate } from 'node:timers/promises';
import { overloaded } from '../http/refusal';
import type { Commit, RunCommit, Work } from './commit';
import { isStorageFailure } from './failures';

const MOST_JOBS_A_COMMIT = 256;
/** Some seconds of work. Past it, a device is better told to come back than left to wait. */
const MOST_WAITING_READINGS = 200_000;

/** Runs work on one device, and settles once its commit is on the disk. */
export type ShareCommit = <Result>(
  device: number,
  work: Work<Result>,
  readings?: number,
) => Promise<Result>;

interface Job {
  device: number;
  /** Does the work, and gives what to call once it is committed. */
  run(commit: Commit): Promise<() => void>;
  fail(error: unknown): void;
}

/** Lets requests that wait together share one commit, since the flush is most of a write's cost. */
export function createSharedCommit(runCommit: RunCommit): ShareCommit {
  const queue: Job[] = [];
  let waitingReadings = 0;
  let isDraining = false;

  async function commitTogether(jobs: Job[]): Promise<void> {
    try {
      const answers = await runCommit(async (commit) => {
        const done = [];
        for (const job of jobs) done.push(await job.run(commit));
        return done;
      });
      for (const answer of answers) answer();
    } catch (error) {
      // One job's fault must not cost the others. A database that is away is no job's fault.
      if (jobs.length === 1 || isStorageFailure(error)) for (const job of jobs) job.fail(error);
      else for (const job of jobs) await commitTogether([job]);
    }
  }

  async function drain(): Promise<void> {
    isDraining = true;
    while (queue.length > 0) {
      await setImmediate();
      const jobs = queue.splice(0, MOST_JOBS_A_COMMIT);
      // Devices are locked in one order, so that two servers cannot deadlock.
      await commitTogether(jobs.sort((a, b) => a.device - b.device));
    }
    isDraining = false;
  }

  function enqueue<Result>(device: number, work: Work<Result>): Promise<Result> {
    return new Promise((resolve, fail) => {
      const run = async (commit: Commit): Promise<() => void> => {
        const result = await work(commit);
        return () => resolve(result);
      };
      queue.push({ device, run, fail });
      if (!isDraining) void drain();
    });
  }

  return async (device, work, readings = 1) => {
    if (waitingReadings >= MOST_WAITING_READINGS) throw overloaded();
    waitingReadings += readings;
    try {
      return await enqueue(device, work);
    } finally {
      waitingReadings -= readings;
    }
  };
}
