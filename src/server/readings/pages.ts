import type { PageQuery, Reading } from '../../domain/api/readings';
import { limitsAt } from '../../domain/limits';
import { METRICS } from '../../domain/metrics';
import { toIso } from '../../domain/time';
import { loadWatches, type Watch } from '../alarms/watches';
import type { Context } from '../context';
import type { ReadingsTable } from '../db/tables';
import type { DeviceRow } from '../devices/devices';
import { totalsOver } from './aggregate';
import type { TimeRange } from './range';
import { fromColumns } from './reading-columns';

export interface ReadingPage {
  readings: Reading[];
  /** How many match, on all pages. */
  total: number;
}

export function toReading(row: ReadingsTable, { device, rules }: Watch): Reading {
  const reading: Reading = {
    id: `${device.id}:${row.at}`,
    device_id: device.device_id,
    device_name: device.name,
    location: device.location,
    timestamp: toIso(row.at),
    created_at: toIso(row.received_at),
    faults: {},
    settings: limitsAt(rules.limits, row.at),
  };
  const values = fromColumns(row);
  for (const metric of METRICS) {
    const judged = values[metric];
    if (!judged) continue;
    reading[metric] = judged.value;
    if (judged.fault) reading.faults[metric] = judged.fault;
    if (judged.value === null) reading.raw = { ...reading.raw, [metric]: judged.raw };
  }
  return reading;
}

export async function loadPage(
  { db, longReads }: Context,
  devices: readonly DeviceRow[],
  range: TimeRange,
  { sensorType, sortBy, sortOrder, page, limit }: PageQuery,
): Promise<ReadingPage> {
  if (devices.length === 0) return { readings: [], total: 0 };
  const watches = new Map((await loadWatches(db, devices)).map((one) => [one.device.number, one]));
  const numbers = [...watches.keys()];

  // Naming the devices lets the database walk each one's key instead of the whole table.
  let rows = longReads
    .selectFrom('readings')
    .selectAll('readings')
    .where('device', 'in', numbers)
    .where('at', '>=', range.from)
    .where('at', '<=', range.to);
  if (sensorType) rows = rows.where(sensorType, 'is not', null);
  if (sortBy === 'device_id') {
    rows = rows.orderBy(
      (eb) => eb.selectFrom('devices').select('device_id').whereRef('number', '=', 'device'),
      sortOrder,
    );
  } else if (sortBy !== 'timestamp') {
    rows = rows.orderBy(sortBy, (order) => order[sortOrder]().nullsLast());
  }
  const found = await rows
    .orderBy('at', sortBy === 'timestamp' ? sortOrder : 'desc')
    .orderBy('device')
    .limit(limit)
    .offset((page - 1) * limit)
    .execute();

  const totals = await totalsOver(longReads, numbers, range);
  return {
    readings: found.flatMap((row) => {
      const watch = watches.get(row.device);
      return watch ? [toReading(row, watch)] : [];
    }),
    total: sensorType ? totals[`${sensorType}_count`] : totals.readings,
  };
}
