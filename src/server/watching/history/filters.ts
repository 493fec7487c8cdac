import { type Probe, probesOf } from '../../../domain/alarms/probes';
import type { FilterQuery } from '../../../domain/api/readings';
import {
  METRICS,
  type Metric,
  SENSOR_RANGES,
  UNITS,
  VALUE_DECIMALS,
} from '../../../domain/metrics/metrics';
import { compareNames } from '../../../domain/text/name-order';
import { foldText, namesDevice } from '../../../domain/text/search-text';
import { parseTypedNumber } from '../../../domain/text/typed-number';
import type { TimeRange } from '../../../domain/time/timestamps';
import type { Database } from '../../platform/db/tables';
import type { DeviceRow } from '../../things/houses/device-rows';
import { loadSensors } from '../../things/houses/sensors';
import { loadWatches } from '../../things/houses/watches';
import {
  anyOf,
  type Condition,
  hasGap,
  hasStatus,
  hasValue,
  type Span,
  valueIs,
} from './conditions';
import type { Match, Source } from './matches';

const NUMBER_AND_UNIT = /^([-+]?[\d.,٫،٬' ]*?) ?(°? ?c|%|ppm)?$/;
const MAX_DECIMALS = 12;

interface Typed {
  value: number;
  decimals: number;
  /** As a cell would write it, without separators of thousands. */
  text: string;
}

function readNumber(typed: string, metric: Metric): Typed | null {
  // "1,500" is never 1.5, but "10.004" is how a cell shows ammonia just over its limit.
  const value = parseTypedNumber(typed, { thousands: metric === 'co2' || /[,،]/.test(typed) });
  if (value === null) return null;
  const isGrouped = Math.abs(value) >= 1000 && Number(typed.replace(/\D/g, '')) === Math.abs(value);
  const decimals = isGrouped ? 0 : (/[.,٫،](\d*)$/.exec(typed)?.[1]?.length ?? 0);
  if (decimals > MAX_DECIMALS) return null;
  // Leading zeros stay, so that the id "007" does not find every value with a 7.
  const text = Math.abs(value) >= 1000 ? value.toFixed(decimals) : typed.replace(/[,٫،]/, '.');
  return { value, decimals, text };
}

/** The values that round to the typed one. A tie goes the way that it does on screen. */
function roundsTo(metric: Metric, { value, decimals }: Typed): Condition {
  const half = 0.5 / 10 ** decimals;
  const edgeAt = (step: number): number => Number((value + step).toFixed(decimals + 1));
  const [low, high] = [edgeAt(-half), edgeAt(half)];
  const passes = (each: number): boolean =>
    each === low || each === high
      ? Number(each.toFixed(decimals)) === value
      : each > low && each < high;
  return valueIs(metric, passes, (min, max) => (min <= high && max >= low ? { low, high } : null));
}

const [UNSEEN, MATCH, NO_MATCH] = [0, 1, 2];

/** The values whose cells have this text in them. Each that a cell can show is written out only once. */
function shows(metric: Metric, text: string): Condition {
  const decimals = VALUE_DECIMALS[metric];
  const scale = 10 ** decimals;
  const first = Math.floor(SENSOR_RANGES[metric].min * scale);
  const seen = new Uint8Array(Math.ceil(SENSOR_RANGES[metric].max * scale) - first + 1);
  /** The screen rounds by `toFixed`, which is slow, and is needed only at a tie. NaN is not yet asked. */
  const ties = new Float64Array(seen.length).fill(Number.NaN);
  function stepOf(value: number): number {
    const below = Math.floor(value * scale);
    const tie = (below + 0.5) / scale;
    if (value !== tie) return value < tie ? below : below + 1;
    if (Number.isNaN(ties[below - first])) {
      ties[below - first] = Math.round(Number(tie.toFixed(decimals)) * scale);
    }
    return ties[below - first] as number;
  }
  function stepShows(step: number): boolean {
    if (seen[step - first] === UNSEEN) {
      seen[step - first] = (step / scale).toFixed(decimals).includes(text) ? MATCH : NO_MATCH;
    }
    return seen[step - first] === MATCH;
  }
  function spanIn(min: number, max: number): Span | null {
    let [low, high] = [stepOf(min), stepOf(max)];
    while (low <= high && !stepShows(low)) low += 1;
    while (low <= high && !stepShows(high)) high -= 1;
    return low <= high ? { low: (low - 1) / scale, high: (high + 1) / scale } : null;
  }
  return valueIs(metric, (value) => stepShows(stepOf(value)), spanIn);
}

/** A number with its unit is a whole value of that metric. Without one it may be part of any. */
function valueTests(search: string): Condition[] {
  const [, number, unit] = NUMBER_AND_UNIT.exec(foldText(search).replace('٪', '%')) ?? [];
  const hasUnit = (metric: Metric): boolean =>
    unit === undefined || foldText(UNITS[metric]).endsWith(unit.replace(' ', ''));

  return METRICS.filter(hasUnit).flatMap((metric) => {
    const typed = readNumber(number ?? '', metric);
    if (!typed) return [];
    if (unit || typed.decimals > VALUE_DECIMALS[metric]) return [roundsTo(metric, typed)];
    const part = shows(metric, typed.text);
    // Typed otherwise than a cell has it, as "+24.5" is, it still means that whole value.
    const isWhole = typed.decimals === VALUE_DECIMALS[metric];
    const isAsShown = typed.text === typed.value.toFixed(typed.decimals);
    return isWhole && !isAsShown ? [roundsTo(metric, typed), part] : [part];
  });
}

/** A search that is no number only chooses among the devices, and so reads no rows. */
function applySearch(devices: readonly DeviceRow[], search = ''): [DeviceRow[], Condition[]] {
  const named = devices.filter(({ device_id, name }) => namesDevice(search, device_id, name));
  const tests = valueTests(search);
  if (tests.length === 0 || named.length === devices.length) return [named, []];
  const placements = new Set(named.map(({ placement }) => placement));
  return [[...devices], [anyOf([({ placement }) => placements.has(placement), ...tests])]];
}

async function loadSources(db: Database, devices: readonly DeviceRow[]): Promise<Source[]> {
  const watches = await loadWatches(db, [...new Set(devices.map(({ house }) => house))]);
  const watchOf = new Map(watches.map((watch) => [watch.house.number, watch]));
  const sensors = await loadSensors(
    db,
    devices.map(({ number }) => number),
  );
  return devices.flatMap((device) => {
    const watch = watchOf.get(device.house);
    if (!watch) return [];
    const own = sensors.get(device.number) ?? [];
    let unplugged: Probe[] | undefined;
    const judgedOf = (wanted: Metric) => {
      // The time tells only whether a probe is fresh.
      unplugged ??= probesOf(watch.state, watch.rules, 0).filter((probe) => probe.isUnplugged);
      const judged = own.filter(({ metric, use }) => metric === wanted && use === 'alarm');
      return judged.filter(({ id }) => !unplugged?.some(({ sensor }) => sensor.id === id));
    };
    return [{ device, rules: watch.rules, sensors: own, judgedOf }];
  });
}

export async function readMatch(
  db: Database,
  allowed: readonly DeviceRow[],
  range: TimeRange,
  { search, status, holds, sensorType }: FilterQuery,
): Promise<Match> {
  const [devices, conditions] = applySearch(allowed, search);
  devices.sort((a, b) => compareNames(a.device_id, b.device_id));
  const sources = new Map(
    (await loadSources(db, devices)).map((source) => [source.device.placement, source]),
  );
  if (sensorType) conditions.push(hasValue(sensorType));
  const sourceOf = (placement: number): Source => sources.get(placement) as Source;
  if (holds) conditions.push(hasGap(holds, sourceOf));
  if (status) conditions.push(hasStatus(status, sourceOf, range));
  return { sources, range, conditions };
}
