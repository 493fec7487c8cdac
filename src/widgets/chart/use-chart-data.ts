import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react';
import { useEffect, useMemo, useState } from 'react';
import type { HouseSensor, HouseSeries } from '../../domain/api/houses';
import type { LatestReading, Summary } from '../../domain/api/summary';
import {
  findHouse,
  housesOf,
  type ShownHouse,
  sensorsOf,
} from '../../domain/condition/shown-house';
import { expandSeries, isCompactSeries } from '../../domain/history/compact-series';
import { type AnyMetric, factsOf, isMetric, type Metric } from '../../domain/metrics/metrics';
import { houseName } from '../../i18n/device-name';
import { USE_NAMES } from '../../i18n/metric-text';
import type { FarmStore } from '../../store/farm-store';
import type { Query } from '../../store/http/api-client';
import { type ApiError, unreadableAnswer } from '../../store/http/api-error';
import type { Resource } from '../../store/resource';
import { useFarmStore } from '../../ui/farm-context';
import { findSubject, type Subject } from '../device-card/find-device';
import { type Period, RANGE_MS } from './chart-period';
import { isHouseSeries, OUTSIDE_LINE, prepareHousePlot, type Source } from './house-plot';
import { isSeries, type PlotData, preparePlot } from './plot-data';
import { covers, finerPeriod, type Zoom } from './zoom';

export interface ShownChart {
  state: 'shown';
  plot: PlotData;
  /** All of the farm's. */
  devices: readonly LatestReading[];
  /** The one that the chart is about, unless it is about all. */
  house: ShownHouse | undefined;
  /** Absent where there are not several sensors to tell apart. */
  bySensor?: boolean;
  timeZone: string;
  /** When it was fetched, if it could not be refreshed since. */
  staleSince: number | undefined;
}

type ChartData =
  | { state: 'loading' }
  | { state: 'empty' }
  | { state: 'failed'; error: Pick<ApiError, 'code' | 'message'> }
  | ShownChart;

interface Wanted extends Subject {
  sensor: AnyMetric;
  period: Period;
  /** A line for each of a house's sensors, in place of their mean and spread. */
  bySensor: boolean;
}

function watchSeries(
  store: FarmStore,
  path: string,
  what: Query,
  { interval, range, custom }: Period,
): Resource<unknown> {
  const query = { interval, ...what, startDate: custom?.from, endDate: custom?.to };
  const lastMs = custom ? undefined : RANGE_MS[range];
  return store.resource(path, query, { lastMs, followsChanges: false }).value;
}

function withoutData({ error, loading }: Resource<unknown>): ChartData {
  return error && !loading ? { state: 'failed', error } : { state: 'loading' };
}

/** With no subject, a farm's only house is adopted. */
function houseOf(summary: Summary, subject: Subject): ShownHouse | undefined {
  if (subject.houseId || subject.deviceId) return findSubject(summary, subject);
  const houses = housesOf(summary);
  return houses.length === 1 ? houses[0] : undefined;
}

const chartedIn = ({ sensors }: ShownHouse, wanted: AnyMetric): HouseSensor[] =>
  sensors.filter(({ metric, use, at }) => metric === wanted && use !== 'off' && at !== null);

/** What is fetched, and how lines are made of the answers. Null lines: an answer cannot be read. */
interface Plan {
  resources: Resource<unknown>[];
  /** The chart is drawn without waiting for these. */
  extras?: Resource<unknown>[];
  prepare: () => PlotData | null;
  hasSensors?: boolean;
}

function planDevices(
  store: FarmStore,
  { sensor, period }: Wanted & { sensor: Metric },
  house?: ShownHouse,
): Plan {
  const path = house ? `/devices/${house.id}/readings` : '/readings/series';
  // A device's four charts ask for all its sensors, and so share one request.
  const series = watchSeries(
    store,
    path,
    house ? {} : { sensorType: sensor, compact: 'true' },
    period,
  );
  function prepare(): PlotData | null {
    const answer = isCompactSeries(series.data) ? expandSeries(series.data) : series.data;
    return isSeries(answer) ? preparePlot(answer, sensor) : null;
  }
  return { resources: [series], prepare };
}

function planHouses(
  store: FarmStore,
  i18n: I18n,
  summary: Summary,
  wanted: Wanted,
  only?: ShownHouse,
): Plan {
  const { sensor: metric, period, bySensor } = wanted;
  const isCounter = factsOf(metric).kind === 'counter';
  const watch = (id: string) => watchSeries(store, `/houses/${id}/series`, { metric }, period);
  const houses = only ? [only] : housesOf(summary).filter((house) => house.values[metric]);
  const own = houses.map(({ house_id }) => watch(house_id));
  const outside = (only ? summary.houses : [])
    .filter((house) => sensorsOf(house, metric, 'outside').length > 0)
    .map(({ id }) => watch(id));

  function sourcesOf(house: ShownHouse, series: HouseSeries): Source[] {
    const isWhole = house.devices.length === findHouse(summary, house.house_id)?.devices.length;
    const sensors = series.sensors.filter(
      ({ use, device_id }) =>
        (use === 'alarm' || use === 'record') && (isWhole || device_id === house.device_id),
    );
    const parts = sensors.filter(({ use }) => use === 'alarm').map(({ points }) => points);
    if (!bySensor && (parts.length > 0 || !only)) {
      return [{ id: house.house_id, name: houseName(i18n, house), parts }];
    }
    return sensors.map(({ id, label, device_id, points }) => ({
      id,
      name:
        label ??
        (house.devices.find((each) => each.device_id === device_id)?.device_name || device_id),
      parts: [points],
    }));
  }

  function prepare(): PlotData | null {
    const answers = own.map(({ data }) => data);
    if (!answers.every(isHouseSeries) || !answers[0]) return null;
    const sources = answers.flatMap((series, index) =>
      houses[index] ? sourcesOf(houses[index], series) : [],
    );
    const parts = outside
      .flatMap(({ data }) => (isHouseSeries(data) ? data.sensors : []))
      .flatMap(({ use, points }) => (use === 'outside' ? [points] : []));
    const weather = { id: OUTSIDE_LINE, name: i18n._(USE_NAMES.outside), parts };
    return prepareHousePlot(answers[0], [weather, ...sources], isCounter);
  }

  const inside = only ? chartedIn(only, metric).filter(({ use }) => use !== 'outside') : [];
  return { resources: own, extras: outside, prepare, hasSensors: inside.length > 1 };
}

function planFor(
  store: FarmStore,
  i18n: I18n,
  summary: Summary,
  wanted: Wanted,
  house?: ShownHouse,
): Plan {
  const { sensor } = wanted;
  const hasWeather = summary.houses.some((each) => sensorsOf(each, sensor, 'outside').length > 0);
  const isOneBox = house
    ? house.devices.length === 1 && chartedIn(house, sensor).length <= 1 && !hasWeather
    : summary.houses.every(({ devices }) => devices.length === 1);
  return isMetric(sensor) && isOneBox
    ? planDevices(store, { ...wanted, sensor }, house)
    : planHouses(store, i18n, summary, wanted, house);
}

/** While not `isNeeded` it fetches nothing. */
export function useChartData(wanted: Wanted, isNeeded = true): ChartData {
  const { sensor, period, deviceId, houseId, bySensor } = wanted;
  const { i18n } = useLingui();
  const store = useFarmStore();
  const summary = store.summary.value;
  const isLive = store.link.value === 'live';
  const house = summary.data && houseOf(summary.data, wanted);
  const isKnown = house !== undefined || !(deviceId || houseId);
  const plan =
    summary.data && isKnown && isNeeded
      ? planFor(store, i18n, summary.data, wanted, house)
      : undefined;
  const { resources = [], extras = [], hasSensors = false } = plan ?? {};
  // Their number changes with the farm, so they cannot each be a dependency.
  const fetched = [...resources, ...extras].map(({ updatedAt }) => updatedAt);
  const key = JSON.stringify([sensor, period, house?.id, bySensor, i18n.locale, fetched]);
  const plot = useMemo(() => plan?.prepare(), [key, resources[0]?.data]);

  if (!summary.data) return withoutData(summary);
  if (!plan)
    return {
      state: 'failed',
      error: { code: `${houseId ? 'house' : 'device'}_not_found`, message: '' },
    };
  const series =
    resources.find(({ data }) => data === undefined) ??
    resources.find(({ error }) => error) ??
    resources[0];
  if (!series) return { state: 'empty' };
  if (series.data === undefined) return withoutData(series);
  if (!plot) return withoutData({ ...series, error: unreadableAnswer(200) });
  const isEmpty = plot.lines.every(
    ({ lineId }) =>
      lineId === OUTSIDE_LINE && !(house && sensorsOf(house, sensor, 'outside').length > 0),
  );
  if (isEmpty) return series.error ? withoutData(series) : { state: 'empty' };
  return {
    state: 'shown',
    plot,
    devices: summary.data.latest_readings,
    house,
    bySensor: hasSensors ? bySensor : undefined,
    staleSince: isLive && !series.error ? undefined : series.updatedAt,
    timeZone: summary.data.farm.timezone,
  };
}

/** A drag or a pinch is over before anything is fetched for it. */
const SETTLE_MS = 200;

/** Finer lines for a zoomed view, once they have come. A counter's bars keep their span. */
export function useFinerPlot(
  wanted: Wanted,
  whole: PlotData | undefined,
  zoom: Zoom | undefined,
): PlotData | undefined {
  const canRefine = whole && zoom && factsOf(wanted.sensor).kind !== 'counter';
  const next = canRefine ? finerPeriod(wanted.period, zoom, whole.grid) : undefined;
  const [period, setPeriod] = useState(next);
  useEffect(() => {
    const timer = setTimeout(() => setPeriod(next), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [JSON.stringify(next)]);

  const data = useChartData({ ...wanted, period: period ?? wanted.period }, period !== undefined);
  const isCurrent = data.state === 'shown' && data.staleSince === undefined;
  return isCurrent && whole && zoom && covers(data.plot, whole, zoom) ? data.plot : undefined;
}
