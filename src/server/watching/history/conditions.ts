/** What the table's filters ask of a reading, and what a block's outline already tells of that. */
import { type LimitSources, limitsBetween } from '../../../domain/flocks/limits-at';
import { type DatedLimits, ownLimitsAt } from '../../../domain/metrics/limits';
import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import type { Sensor } from '../../../domain/metrics/sensors';
import {
  CELL_STATUSES,
  type CellGap,
  type CellStatus,
  cellStatus,
} from '../../../domain/metrics/status';
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Outline } from '../tables';
import { type Block, columnOf, meanOf, rowFrom } from './storage/block';

/** What a placement's readings are judged by. */
export interface Judging {
  rules: LimitSources;
  /** The sensors whose failure puts a metric's mean in doubt. */
  judgedOf(metric: Metric): Sensor[];
}

type JudgingOf = (placement: number) => Judging;

/** A 1 for each row of a block that passes. A column at a time is several times as quick as a row. */
type Marks = Uint8Array;

/** True or false where the outline settles it for all of a block's readings, and else how to mark them. */
export type Verdict = boolean | ((block: Block) => Marks);

export type Condition = (outline: Outline) => Verdict;

/** `decisive` is the answer of one that settles it for all. */
function joined(conditions: readonly Condition[], decisive: boolean): Condition {
  return (outline) => {
    const verdicts = conditions.map((condition) => condition(outline));
    if (verdicts.includes(decisive)) return decisive;
    const open = verdicts.filter((verdict) => typeof verdict === 'function');
    if (open.length <= 1) return open[0] ?? !decisive;
    return (block) =>
      open
        .map((verdict) => verdict(block))
        .reduce((all, own) => {
          for (let row = 0; row < all.length; row += 1) {
            if (own[row] === Number(decisive)) all[row] = Number(decisive);
          }
          return all;
        });
  };
}

function marksOf({ length }: Block, passes: (row: number) => boolean): Marks {
  const marks = new Uint8Array(length);
  for (let row = 0; row < length; row += 1) if (passes(row)) marks[row] = 1;
  return marks;
}

export const allOf = (conditions: readonly Condition[]): Condition => joined(conditions, false);
export const anyOf = (conditions: readonly Condition[]): Condition => joined(conditions, true);

/** Reads one part of a metric's mean. NaN is none. */
function reader(block: Block, metric: Metric, part = ''): (row: number) => number {
  const column = columnOf(block, meanOf(metric) + part);
  return column ? (row) => column[row] as number : () => Number.NaN;
}

export function within({ from, to }: TimeRange): Condition {
  return ({ first_at, last_at }) =>
    (first_at >= from && last_at <= to) ||
    (({ times }) =>
      new Uint8Array(times.length).fill(1, rowFrom(times, from), rowFrom(times, to + 1)));
}

export interface Span {
  low: number;
  high: number;
}

/** `spanIn` gives the part from `min` to `max` outside which no value passes, if any could. */
export function valueIs(
  metric: Metric,
  passes: (value: number) => boolean,
  spanIn: (min: number, max: number) => Span | null,
): Condition {
  return ({ [`${metric}_min` as const]: min, [`${metric}_max` as const]: max }) => {
    const span = min !== null && max !== null && spanIn(min, max);
    if (!span) return false;
    return (block) => {
      const { low, high } = span;
      const [values, marks] = [columnOf(block, meanOf(metric)), new Uint8Array(block.length)];
      for (let row = 0; values && row < values.length; row += 1) {
        const value = values[row] as number;
        if (value >= low && value <= high && passes(value)) marks[row] = 1;
      }
      return marks;
    };
  };
}

/** Whether the mean is there, and whether it has a fault. Undefined is either. */
function cellIs(metric: Metric, hasValue: boolean, hasFault?: boolean): Condition {
  return ({ count, faults, [`${metric}_count` as const]: values }) => {
    if (values === (hasValue ? 0 : count) || (hasFault && faults === 0)) return false;
    const isFaultKnown = hasFault === undefined || faults === 0;
    if (values === (hasValue ? count : 0) && isFaultKnown) return true;
    return (block) => {
      const [valueAt, faultAt] = [reader(block, metric), reader(block, metric, ' fault')];
      return marksOf(
        block,
        (row) => Number.isNaN(valueAt(row)) !== hasValue && Number.isNaN(faultAt(row)) !== hasFault,
      );
    };
  };
}

export const hasValue = (metric: Metric): Condition => cellIs(metric, true);

function hasFaultyProbe(metric: Metric, judgingOf: JudgingOf): Condition {
  return ({ faults, placement }) =>
    faults > 0 &&
    ((block) => {
      const probes = judgingOf(placement).judgedOf(metric);
      const columns = probes.flatMap(({ channel }) => block.get(`${channel} fault`) ?? []);
      return marksOf(block, (row) => columns.some((column) => !Number.isNaN(column[row])));
    });
}

/** A mean is suspect too where one of its probes failed. */
export function hasGap(gap: CellGap, judgingOf: JudgingOf): Condition {
  return anyOf(
    METRICS.flatMap((metric) =>
      gap === 'suspect'
        ? [cellIs(metric, true, true), allOf([hasValue(metric), hasFaultyProbe(metric, judgingOf)])]
        : cellIs(metric, false, gap === 'failed'),
    ),
  );
}

/** Whether any of a reading's sensors is at least so bad, by the limits of its time. */
function reaches(status: CellStatus, periodsOf: (outline: Outline) => DatedLimits[]): Condition {
  const least = CELL_STATUSES.indexOf(status);
  const ofMetric = (metric: Metric): Condition => {
    const isBad = (value: number, { limits }: Pick<DatedLimits, 'limits'>): boolean =>
      !Number.isNaN(value) && CELL_STATUSES.indexOf(cellStatus(metric, value, limits)) >= least;
    return (outline) => {
      const [min, max] = [outline[`${metric}_min`], outline[`${metric}_max`]];
      if (min === null || max === null) return false;
      const periods = periodsOf(outline);
      if (!periods.some((period) => isBad(min, period) || isBad(max, period))) return false;
      return (block) => {
        const ends = ['', ' min', ' max'].flatMap(
          (part) => columnOf(block, meanOf(metric) + part) ?? [],
        );
        const only = periods.length === 1 ? periods[0] : undefined;
        return marksOf(block, (row) => {
          const period = only ?? { limits: ownLimitsAt(periods, block.times[row] as number) };
          return ends.some((values) => isBad(values[row] as number, period));
        });
      };
    };
  };
  return anyOf(METRICS.map(ofMetric));
}

function not(condition: Condition): Condition {
  return (outline) => {
    const verdict = condition(outline);
    if (typeof verdict === 'boolean') return !verdict;
    return (block) => verdict(block).map((mark) => 1 - mark);
  };
}

/** A reading is as bad as its worst value, and never optimal with one that failed or is suspect. */
export function hasStatus(status: CellStatus, judgingOf: JudgingOf, range: TimeRange): Condition {
  const known = new Map<number, DatedLimits[]>();
  function periodsOf({ placement, first_at, last_at }: Outline): DatedLimits[] {
    const all =
      known.get(placement) ?? limitsBetween(judgingOf(placement).rules, range.from, range.to);
    known.set(placement, all);
    return all.filter(
      ({ from }, index) => from <= last_at && (all[index + 1]?.from ?? last_at + 1) > first_at,
    );
  }
  const [warning, critical] = [reaches('warning', periodsOf), reaches('critical', periodsOf)];
  return {
    optimal: not(anyOf([hasGap('failed', judgingOf), hasGap('suspect', judgingOf), warning])),
    warning: allOf([warning, not(critical)]),
    critical,
  }[status];
}
