import { type RawBuilder, sql } from 'kysely';
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { DeviceHealth } from '../../../domain/api/health';
import { assessHealth, type DeviceDay } from '../../../domain/health/assess-health';
import { type ByMetric, byMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import { DAY_MS, QUARTER_MS, toIso } from '../../../domain/time/durations';
import { MAX_LEAD_MS } from '../../../domain/time/timestamps';
import type { Context } from '../../platform/context';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { deviceIn, loadWatches } from '../../things/houses/watches';

/** The faults that a stored value can have. */
const STORED_CODES = ['FAIL', 'OUT_OF_RANGE', 'SUSPICIOUS'] as const;

type QuarterRow = ByMetric<number> & { placement: number; start: number; readings: number };
type FaultRow = Record<`${Metric}_${(typeof STORED_CODES)[number]}`, number> & {
  placement: number;
};

const KEPT_COUNTS = sql.raw(METRICS.map((metric) => `${metric}_count as ${metric}`).join());

const FAULT_COUNTS = sql.join(
  METRICS.flatMap((metric) =>
    STORED_CODES.map((code) => {
      const pattern = sql.lit(`%"${metric}":{"code":"${code}"%`);
      return sql`count(*) filter (where faults like ${pattern}) as ${sql.id(`${metric}_${code}`)}`;
    }),
  ),
);

/** Each device's rows in the 96 quarters that end with its newest reading. */
function lastDayOf(
  table: 'rollups' | 'readings',
  devices: readonly number[],
  now: number,
): RawBuilder<unknown> {
  // A clock that was ahead has left rows in the future.
  const until = sql`cast(${now + MAX_LEAD_MS} as bigint)`;
  const last = sql`(case when last_reading_at > ${until} then ${until} else last_reading_at end)`;
  const lastQuarter = sql`${last} - ${last} % ${sql.lit(QUARTER_MS)}`;
  // A cross join makes SQLite start from the devices, and so seek each one's day by its key.
  return sql`placements cross join ${sql.table(table)} as day_rows
    where placements.number in (${sql.join(devices)}) and placement = placements.number
      and at >= ${lastQuarter} - ${sql.lit(DAY_MS - QUARTER_MS)} and at <= ${until}`;
}

function emptyDay(): DeviceDay {
  return { quarters: [], sensors: byMetric(() => ({ kept: 0, faults: {} })) };
}

/** Two queries, whatever the number of devices and the length of their history. */
async function loadDeviceDays(
  db: Database,
  devices: readonly number[],
  now: number,
): Promise<Map<number, DeviceDay>> {
  const days = new Map(devices.map((device) => [device, emptyDay()]));
  if (devices.length === 0) return days;
  const [quarters, faults] = await Promise.all([
    sql<QuarterRow>`select placement, at as start, readings, ${KEPT_COUNTS}
      from ${lastDayOf('rollups', devices, now)} and width = ${QUARTER_MS} order by 1, 2`.execute(
      db,
    ),
    sql<FaultRow>`select placement, ${FAULT_COUNTS}
      from ${lastDayOf('readings', devices, now)} and faults is not null group by 1`.execute(db),
  ]);
  for (const row of quarters.rows) {
    const day = days.get(row.placement) ?? emptyDay();
    day.quarters.push(row);
    for (const metric of METRICS) day.sensors[metric].kept += row[metric];
  }
  for (const row of faults.rows) {
    const { sensors } = days.get(row.placement) ?? emptyDay();
    for (const metric of METRICS) {
      for (const code of STORED_CODES) sensors[metric].faults[code] = row[`${metric}_${code}`];
    }
  }
  return days;
}

export async function loadHealth(
  { db, longReads, clock }: Context,
  devices: readonly DeviceRow[],
): Promise<DeviceHealth[]> {
  // Taken before the long read, during which a healthy device's state would seem to grow old.
  const now = clock();
  const watches = await loadWatches(db, [...new Set(devices.map(({ house }) => house))]);
  const days = await loadDeviceDays(
    longReads,
    devices.map(({ placement }) => placement),
    now,
  );
  return devices.map(({ number, house }) => {
    const { device, state } = deviceIn(
      watches.filter((watch) => watch.house.number === house),
      number,
    );
    const own = deviceStateOf(state, number);
    return {
      id: device.id,
      device_id: device.device_id,
      name: device.name,
      location: device.location,
      last_reading: toIso(device.last_reading_at),
      unresolved_alerts: Object.keys({ ...state.open, ...own.open }).length,
      ...assessHealth(own, device, days.get(device.placement) ?? emptyDay(), now),
    };
  });
}
