import { type RawBuilder, sql } from 'kysely';
import { limitsBetween } from '../../../domain/flocks/limits-at';
import { bandOf, type Limits } from '../../../domain/metrics/limits';
import { METRICS, SENSOR_RANGES } from '../../../domain/metrics/metrics';
import { CELL_TOLERANCES, type CellStatus } from '../../../domain/metrics/status';
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Watch } from '../../things/devices/watches';

/** `cellStatus` rounds an excess to a millionth, so its tolerance reaches half of one further. */
const ROUNDING = 0.5e-6;

/** For each metric, where it stops being optimal and where it turns critical, each low then high. */
function boundsOf(limits: Limits): number[] {
  return METRICS.flatMap((metric) => {
    const { low = SENSOR_RANGES[metric].min, high, warning = high } = bandOf(metric, limits);
    const tolerance = CELL_TOLERANCES[metric] + ROUNDING;
    return [low, warning, low - tolerance, high + tolerance];
  });
}

/** A row for each stretch of the range in which a device's limits stood still. */
function periodsOf({ device, rules }: Watch, { from, to }: TimeRange): number[][] {
  return limitsBetween(rules, from, to).map((period, index, periods) => [
    device.number,
    period.from,
    periods[index + 1]?.from ?? to + 1,
    ...boundsOf(period.limits),
  ]);
}

/** Both databases call the columns of `values` column1, column2 and so on. */
const [DEVICE, START, END, FIRST_BOUND] = ['column1', 'column2', 'column3', 4];

/** True, never null, when any value is outside the pair of bounds at `place` among its four. */
function anyOutside(place: 0 | 2): string {
  const tests = METRICS.map((metric, index) => {
    const low = FIRST_BOUND + 4 * index + place;
    return `${metric} < column${low} or ${metric} > column${low + 1}`;
  });
  return `coalesce(${tests.join(' or ')}, false)`;
}

/** A row is as bad as its worst value, and never optimal with one that failed or is suspect. */
const TESTS: Record<CellStatus, string> = {
  optimal: `faults is null and not ${anyOutside(0)}`,
  warning: `${anyOutside(0)} and not ${anyOutside(2)}`,
  critical: anyOutside(2),
};

/**
 * The `from` and `where` of the readings with a status. Limits join as rows, so that a flock's
 * daily changes cost one walk of the key each, and not one more test of every reading.
 */
export function readingsWithStatus(
  watches: readonly Watch[],
  range: TimeRange,
  status: CellStatus,
): RawBuilder<unknown> {
  const periods = watches.flatMap((watch) => periodsOf(watch, range));
  return sql.raw(`(values ${periods.map((row) => `(${row})`)}) as periods cross join readings
    where device = ${DEVICE} and at >= ${START} and at < ${END} and ${TESTS[status]}`);
}
