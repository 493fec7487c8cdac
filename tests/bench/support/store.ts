import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Metric } from '../../../src/domain/metrics/metrics';
import type { Sample } from './air';
import type { Call } from './connection';

/** One house, or all, by the hour. `to` is just past the last hour. */
export interface Chart {
  house?: number;
  metrics: readonly Metric[];
  from: number;
  to: number;
  /** Lets a store answer from results that it has kept. */
  mayCache?: boolean;
  /** Asks ours as its own chart does: compactly, and from a moment that is no whole hour. */
  asOurChart?: boolean;
}

/** By `pointKey`. */
export type Points = Map<string, number>;

export const FOLDS = ['mean', 'min', 'max'] as const;

export const pointKey = (device: string, hour: number, metric: string, fold: string) =>
  `${device} ${hour} ${metric} ${fold}`;

/** A running server that takes readings and draws charts: ours, or a peer. */
export interface Store {
  name: string;
  url: string;
  folder: string;
  pid: number;
  write(house: number, samples: Sample[]): Call;
  chart(chart: Chart): Call;
  readChart(body: string): Points;
  /** Settles when what was written can be read, and is compacted as far as it will go. */
  settle(): Promise<void>;
  /** How many readings it holds from this time on. */
  countSince(from: number): Promise<number>;
  stop(): Promise<void>;
}

export const residentMb = (pid: number) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

/** Without our backups, and the space that we hold back for a full disk. */
export function bytesOnDisk(folder: string) {
  const args = ['-sk', '--exclude=backups', '--exclude=reserve', folder];
  return Number.parseInt(String(execFileSync('du', args)), 10) * 1024;
}

/** User and system time, which Linux counts in hundredths of a second. */
export function cpuSeconds(pid: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11);
  return (Number(user) + Number(system)) / 100;
}
