/* The calls about past readings, answered from each device's plain list of them. */
import type { Series } from '../../domain/api/readings';
import { CSV_HEADER, csvLine } from '../../domain/history/readings-csv';
import { INTERVALS } from '../../domain/time/buckets';
import { createWallClock } from '../../domain/time/wall-clock';
import type { ApiClient, Query } from '../http/api-client';
import type { Counted } from '../http/read-answer';
import { pathOf } from './devices';
import { createHistory, type History } from './history';
import { oneOf, toNumber } from './loose';
import { type Row, spanOf, toRows } from './readings';
import { ROW_CAPS } from './row-caps';
import { toSeries } from './series';
import type { BasicSummary } from './summary';
import { matchRows } from './table';

export interface Past {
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
