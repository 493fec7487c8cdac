/* The calls about past readings, answered from each device's plain list of them. */

import type { Bucket, Series } from '../../domain/api/readings';
import { CSV_HEADER, csvLine } from '../../domain/history/readings-csv';
import { sortReadings } from '../../domain/history/sort-readings';
import { METRICS, type Metric, UNITS, VALUE_DECIMALS } from '../../domain/metrics/metrics';
import { SORT_COLUMNS } from '../../domain/metrics/sort-columns';
import { CELL_GAPS, type CellGap, type CellStatus, cellStatus } from '../../domain/metrics/status';
import { foldText, namesDevice } from '../../domain/text/search-text';
import { bucketStart, chooseBucketMs, INTERVALS, type Interval } from '../../domain/time/buckets';
import { SECOND_MS, toIso } from '../../domain/time/durations';
import { createWallClock } from '../../domain/time/wall-clock';
import type { ApiClient, Query } from '../http/api-client';
import type { Counted } from '../http/read-answer';
import { pathOf } from './devices';
import { oneOf, toNumber } from './loose';
import {
  createHistory,
  type History,
  isGood,
  type Row,
  type Span,
  spanOf,
  toRows,
} from './readings';
import { ROW_CAPS } from './row-caps';
import type { BasicSummary } from './summary';

function addTo(bucket: Bucket, row: Row): void {
  for (const metric of METRICS) {
    const value = row[metric];
    if (!isGood(value)) continue;
    const count = (bucket[`${metric}_count`] ?? 0) + 1;
    const mean = bucket[metric] ?? 0;
    bucket[metric] = mean + (value - mean) / count;
    bucket[`${metric}_count`] = count;
    bucket[`${metric}_min`] = Math.min(value, bucket[`${metric}_min`] ?? value);
    bucket[`${metric}_max`] = Math.max(value, bucket[`${metric}_max`] ?? value);
  }
}

/** `rows` are oldest first within each device. */
function toSeries(rows: readonly Row[], { from, to }: Span, interval: Interval): Series {
  const widthMs = chooseBucketMs(interval, from, to);
  const buckets = new Map<string, Bucket>();
  for (const row of rows) {
    const start = bucketStart(row.at, widthMs);
    const key = `${start}/${row.device_id}`;
    const bucket = buckets.get(key) ?? { device_id: row.device_id, timestamp: toIso(start) };
    buckets.set(key, bucket);
    addTo(bucket, row);
  }
  const range = { start: toIso(from), end: toIso(to) };
  return { readings: [...buckets.values()], bucket_seconds: widthMs / SECOND_MS, ...range };
}

const GAP_TESTS: Record<CellGap, (row: Row, metric: Metric) => boolean> = {
  failed: (row, metric) => row[metric] === null,
  suspect: (row, metric) => row.faults[metric] === 'SUSPICIOUS',
  absent: (row, metric) => row[metric] === undefined,
};

/** A row is as bad as its worst value, and never optimal with one that failed or is suspect. */
function rowStatus(row: Row): CellStatus | null {
  const statuses = METRICS.map((metric) => {
    const value = row[metric];
    return isGood(value) ? cellStatus(metric, value, row.settings) : null;
  });
  if (statuses.includes('critical')) return 'critical';
  if (statuses.includes('warning')) return 'warning';
  return Object.keys(row.faults).length === 0 ? 'optimal' : null;
}

/** Looks in each value as its cell shows it and as it was sent. Only CO2 reaches thousands. */
function searchTest(search: string): (row: Row) => boolean {
  const typed = foldText(search).replace(/[ ٬]/g, '').replace('٪', '%');
  const holds = (row: Row, metric: Metric): boolean => {
    const value = row[metric];
    if (!isGood(value) || !/\d/.test(typed)) return false;
    const wanted = typed.replace('٫', '.').replace(/[,،]/, metric === 'co2' ? '' : '.');
    const unit = UNITS[metric].toLowerCase();
    const texts = [value.toFixed(VALUE_DECIMALS[metric]), String(value)];
    return texts.some((text) => text.includes(wanted) || text + unit === wanted);
  };
  return (row) =>
    namesDevice(search, row.device_id, row.device_name) ||
    METRICS.some((metric) => holds(row, metric));
}

/** The table's filters and order, which our own server applies in SQL. */
function matchRows(rows: readonly Row[], query: Query): Row[] {
  const gap = oneOf(CELL_GAPS, query.holds);
  const isFound = query.search ? searchTest(String(query.search)) : () => true;
  const sortBy = oneOf(SORT_COLUMNS, query.sortBy) ?? 'timestamp';
  const sortOrder = query.sortOrder === 'asc' ? 'asc' : 'desc';
  const matches = rows
    .filter((row) => !query.status || rowStatus(row) === query.status)
    .filter((row) => !gap || METRICS.some((metric) => GAP_TESTS[gap](row, metric)))
    .filter(isFound);
  return sortReadings(matches, { sortBy, sortOrder }, ({ at }) => at);
}

interface Past {
  series(query: Query): Promise<Series>;
  page(query: Query): Promise<Counted<Row>>;
  csv(query: Query): Promise<string>;
}

export function createPast(client: ApiClient, summary: () => Promise<BasicSummary>): Past {
  const histories = new Map<string, History>();

  async function rowsFor(query: Query): Promise<Row[]> {
    const { device_id: only, startDate } = query;
    const devices = (await summary()).latest_readings.filter(
      ({ id, device_id }) => !only || only === id || only === device_id,
    );
    const rows = devices.map(async (device) => {
      const history = histories.get(device.id) ?? createHistory(client, pathOf(device, 'readings'));
      histories.set(device.id, history);
      const most = startDate ? ROW_CAPS.dated : ROW_CAPS.undated;
      return toRows(await history(spanOf(query), most), device);
    });
    return (await Promise.all(rows)).flat();
  }

  return {
    async series(query) {
      const interval = oneOf(INTERVALS, query.interval) ?? 'minute';
      return toSeries(await rowsFor(query), spanOf(query), interval);
    },
    async page(query) {
      const rows = matchRows(await rowsFor(query), query);
      const limit = toNumber(query.limit) ?? rows.length;
      const start = ((toNumber(query.page) ?? 1) - 1) * limit;
      return { rows: rows.slice(start, start + limit), total: rows.length };
    },
    async csv(query) {
      const clock = createWallClock((await summary()).farm.timezone);
      const rows = matchRows(await rowsFor(query), query);
      return CSV_HEADER + rows.map((row) => csvLine(row.device_id, row, clock)).join('');
    },
  };
}
