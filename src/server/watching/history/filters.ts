import { sql } from 'kysely';
import type { FilterQuery } from '../../../domain/api/readings';
import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import { type CellGap, namesDevice } from '../../../domain/metrics/status';
import type { TimeRange } from '../../../domain/time/timestamps';
import { numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/devices/devices';
import { loadWatches } from '../../things/devices/watches';
import type { Condition, Match } from './matches';
import { valueTests } from './value-search';

/** Orders "house-2" before "house-10", and the same on both databases. */
const BY_ID = new Intl.Collator('en', { numeric: true });

const hasFault = (metric: Metric): string => `coalesce(faults, '') like '%"${metric}"%'`;

const GAP_TESTS: Record<CellGap, (metric: Metric) => string> = {
  failed: (metric) => `${metric} is null and ${hasFault(metric)}`,
  suspect: (metric) => `${metric} is not null and ${hasFault(metric)}`,
  absent: (metric) => `${metric} is null and not ${hasFault(metric)}`,
};

/** A search that is no number only chooses among the devices, and so reads no rows. */
function applySearch(
  db: Database,
  devices: readonly DeviceRow[],
  search = '',
): [DeviceRow[], Condition[]] {
  const named = devices.filter(({ device_id, name }) => namesDevice(search, device_id, name));
  const tests = valueTests(search);
  if (tests.length === 0 || named.length === devices.length) return [named, []];
  if (named.length > 0) {
    tests.unshift(
      sql`device in (${numberList(
        db,
        named.map(({ number }) => number),
      )})`,
    );
  }
  return [[...devices], [sql.join(tests, sql` or `)]];
}

export async function readMatch(
  db: Database,
  allowed: readonly DeviceRow[],
  range: TimeRange,
  { search, status, holds, sensorType }: FilterQuery,
): Promise<Match> {
  const [devices, conditions] = applySearch(db, allowed, search);
  if (sensorType) conditions.push(sql`${sql.ref(sensorType)} is not null`);
  if (holds) conditions.push(sql.raw(METRICS.map(GAP_TESTS[holds]).join(' or ')));

  devices.sort((a, b) => BY_ID.compare(a.device_id, b.device_id));
  const watches = await loadWatches(db, devices);
  return {
    watches: new Map(watches.map((watch) => [watch.device.number, watch])),
    range,
    status: status || undefined,
    conditions,
  };
}
