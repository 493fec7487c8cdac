import type { LogProblem } from '../../../logs/files/problems';

/** All that was left out for one reason. Runs of lines keep a million of them small. */
export interface SkippedGroup {
  first: LogProblem;
  count: number;
  runs: [from: number, to: number][];
}

export type Skipped = Map<string, SkippedGroup>;

export function noteSkipped(skipped: Skipped, problem: LogProblem): void {
  const { line, lost, code, metric } = problem;
  const key = `${lost} ${code} ${metric}`;
  const group = skipped.get(key) ?? { first: problem, count: 0, runs: [] };
  skipped.set(key, group);
  group.count += 1;
  const last = group.runs.at(-1);
  if (last && last[1] === line - 1) last[1] = line;
  else group.runs.push([line, line]);
}

export function runsText(runs: SkippedGroup['runs']): string {
  return runs.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(', ');
}
