import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

/** One line of the results. */
export interface Figure {
  work: string;
  measured: string;
  ratio?: number;
  atLeast?: number;
  atMost?: number;
}

/** What the runner gives each benchmark's `measure`. */
export interface Run {
  /** Below 1 it shrinks data sets and durations, for a trial. */
  scale: number;
  /** Options that the runner does not know. */
  args: string[];
  /** Registers a clean-up, which runs even when the benchmark throws. */
  defer(cleanUp: () => unknown): void;
}

export const scaled = (full: number, { scale }: Run, least = 1) =>
  Math.max(least, Math.round(full * scale));

export function percentile(samples: number[], share: number) {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1];
}

export const median = (samples: number[]) => percentile(samples, 0.5);

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A store goes on flushing and collecting after its turn, which must not count against the next. */
async function untilMachineIsIdle() {
  const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);
  for (let looks = 0; looks < 50; looks += 1) {
    const before = busyMs();
    await sleep(100);
    if (busyMs() - before <= 20) return;
  }
}

/**
 * Lets the contenders take turns, each round starting with the next, so that a slow spell of the
 * machine falls on all alike. Gives each one's median. Round 0 only warms up.
 */
export async function interleave<Contender>(
  contenders: readonly Contender[],
  rounds: number,
  measure: (contender: Contender, round: number) => Promise<number>,
) {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round += 1) {
    for (let turn = 0; turn < contenders.length; turn += 1) {
      const index = (round + turn) % contenders.length;
      await untilMachineIsIdle();
      const sample = await measure(contenders[index], round);
      if (round > 0) samples[index].push(sample);
    }
  }
  return samples.map(median);
}

const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const rounded = (value: number) => THREE_DIGITS.format(value);

export const holds = ({ ratio = 0, atLeast = 0, atMost = Number.POSITIVE_INFINITY }: Figure) =>
  ratio >= atLeast && ratio <= atMost;

export const TABLE_HEAD = '| Work | Measured | Ratio | Target |\n|---|---|---|---|';

export function tableRow(figure: Figure) {
  const { work, measured, ratio, atLeast, atMost } = figure;
  const bound = atLeast ? `≥ ${rounded(atLeast)}` : atMost && `≤ ${rounded(atMost)}`;
  const target = bound ? `${bound}, ${holds(figure) ? 'met' : '**missed**'}` : '';
  return `| ${work} | ${measured} | ${ratio === undefined ? '' : rounded(ratio)} | ${target} |`;
}
