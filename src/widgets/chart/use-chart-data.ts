import { useMemo } from 'react';
import type { LatestReading, Summary } from '../../domain/api/summary';
import type { Metric } from '../../domain/metrics/metrics';
import type { FarmStore } from '../../store/farm-store';
import { type ApiError, unreadableAnswer } from '../../store/http/api-error';
import type { Resource } from '../../store/resource';
import { useFarmStore } from '../../ui/farm-context';
import { findDevice } from '../device-card/find-device';
import { type Period, RANGE_MS } from './chart-period';
import { isSeries, type PlotData, preparePlot } from './plot-data';

export interface ShownChart {
  state: 'shown';
  plot: PlotData;
  /** All of the farm's. */
  devices: readonly LatestReading[];
  /** The one that the chart is about, unless it is about all. */
  device: LatestReading | undefined;
  timeZone: string;
  /** When it was fetched, if it could not be refreshed since. */
  staleSince: number | undefined;
}

type ChartData =
  | { state: 'loading' }
  | { state: 'empty' }
  | { state: 'failed'; error: Pick<ApiError, 'code' | 'message'> }
  | ShownChart;

const UNKNOWN_DEVICE = { code: 'device_not_found', message: '' };

function watchSeries(
  store: FarmStore,
  sensor: Metric,
  device: LatestReading | undefined,
  { interval, range, custom }: Period,
): Resource<unknown> {
  const path = device ? `/devices/${device.id}/readings` : '/readings/series';
  // A device's four charts ask for all its sensors, and so share one request.
  const sensorType = device ? undefined : sensor;
  const query = { interval, sensorType, startDate: custom?.from, endDate: custom?.to };
  const lastMs = custom ? undefined : RANGE_MS[range];
  return store.resource(path, query, { lastMs, followsChanges: false }).value;
}

function withoutData({ error, loading }: Resource<unknown>): ChartData {
  return error && !loading ? { state: 'failed', error } : { state: 'loading' };
}

/** With no `deviceId`, a farm's only device is adopted. */
function deviceOf(summary: Summary, id?: string): LatestReading | undefined {
  if (id) return findDevice(summary, id);
  return summary.latest_readings.length === 1 ? summary.latest_readings[0] : undefined;
}

export function useChartData(sensor: Metric, period: Period, deviceId?: string): ChartData {
  const store = useFarmStore();
  const summary = store.summary.value;
  const isLive = store.link.value === 'live';
  const devices = summary.data?.latest_readings ?? [];
  const device = summary.data && deviceOf(summary.data, deviceId);
  const canAsk = summary.data !== undefined && (device !== undefined || !deviceId);
  const series = canAsk ? watchSeries(store, sensor, device, period) : undefined;
  const answer = series?.data;
  const plot = useMemo(
    () => (isSeries(answer) ? preparePlot(answer, sensor) : undefined),
    [answer, sensor],
  );

  if (!summary.data) return withoutData(summary);
  if (!series) return { state: 'failed', error: UNKNOWN_DEVICE };
  if (answer === undefined) return withoutData(series);
  if (!plot) return withoutData({ ...series, error: unreadableAnswer(200) });
  if (plot.lines.length === 0) return series.error ? withoutData(series) : { state: 'empty' };
  const staleSince = isLive && !series.error ? undefined : series.updatedAt;
  return {
    state: 'shown',
    plot,
    devices,
    device,
    staleSince,
    timeZone: summary.data.farm.timezone,
  };
}
