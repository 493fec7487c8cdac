import { setImmediate } from 'node:timers/promises';
import type { Commit, RunCommit, Work } from './commit';

const MOST_JOBS_A_COMMIT = 256;

/** Runs work on one device, and settles once its commit is on the disk. */
export type ShareCommit = <Result>(device: number, work: Work<Result>) => Promise<Result>;

interface Job {
  device: number;
  /** Does the work, and gives what to call once it is committed. */
  run(commit: Commit): Promise<() => void>;
  fail(error: unknown): void;
}

/** Lets requests that wait together share one commit, since the flush is most of a write's cost. */
export function createSharedCommit(runCommit: RunCommit): ShareCommit {
  const queue: Job[] = [];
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
      // One job's fault must not cost the others.
      if (jobs.length === 1) jobs[0]?.fail(error);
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

  return (device, work) =>
    new Promise((resolve, fail) => {
      const run = async (commit: Commit): Promise<() => void> => {
        const result = await work(commit);
        return () => resolve(result);
      };
      queue.push({ device, run, fail });
      if (!isDraining) void drain();
    });
}
