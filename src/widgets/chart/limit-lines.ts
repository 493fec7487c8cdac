import { type Band, bandOf, type Limits } from '../../domain/metrics/limits';
import type { AnyMetric } from '../../domain/metrics/metrics';
import { type Grid, slotOfTime } from './plot-data';

export interface LimitLine {
  /** Also the status of a value beyond it, and the name of its colour. */
  kind: keyof Band;
  value: number;
}

const HIGHEST_FIRST = ['high', 'warning', 'low'] as const;

/** The limits that hold from a place on the grid until the next step. */
export interface LimitStep {
  slot: number;
  lines: LimitLine[];
  /** The flock's, on a chart of temperature. */
  target?: number;
}

function limitLines(band: Band): LimitLine[] {
  return HIGHEST_FIRST.flatMap((kind) => {
    const value = band[kind];
    return value === undefined || !Number.isFinite(value) ? [] : [{ kind, value }];
  });
}

/** One step for each change of this metric's limits. The first reaches back for ever. */
export function limitSteps(
  history: readonly (Limits & { from?: string; target?: number })[],
  metric: AnyMetric,
  grid: Grid,
): LimitStep[] {
  return history
    .map((limits) => ({
      // A bucket is drawn at its middle.
      slot: slotOfTime(grid, Date.parse(limits.from ?? '')) - 0.5,
      lines: limitLines(bandOf(metric, limits)),
      target: metric === 'temperature' ? limits.target : undefined,
    }))
    .filter(
      ({ lines, target }, index, steps) =>
        target !== steps[index - 1]?.target ||
        JSON.stringify(lines) !== JSON.stringify(steps[index - 1]?.lines),
    );
}
