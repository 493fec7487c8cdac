import { sql } from 'kysely';
import { describeDevice } from '../../../domain/alarms/house-view';
import { delaySecondsAt } from '../../../domain/alarms/limit-alarms';
import type { LatestReading } from '../../../domain/api/summary';
import { heatIndexOf } from '../../../domain/flocks/heat-index';
import { currentLimits } from '../../../domain/flocks/limits-at';
import { modeAt } from '../../../domain/flocks/modes';
import { type FlockDay, flockDayAt } from '../../../domain/flocks/stays';
import { type ByMetric, METRICS, type Metric } from '../../../domain/metrics/metrics';
import { bucketStart } from '../../../domain/time/buckets';
import { QUARTER_MS } from '../../../domain/time/durations';
import { numberList } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { toMode } from '../../things/flocks/modes';
import { byName } from '../../things/houses/device-rows';
import { deviceSettings } from '../../things/houses/settings';
import { type DeviceWatch, eachDevice, type Watch } from '../../things/houses/watches';
import { meanSql } from '../../watching/history/totals';

const QUARTERS = 12;
const MEANS = sql.raw(METRICS.map((metric) => `${meanSql(metric)} as ${metric}`).join());

type Means = ByMetric<number | null>;

/** A device's last quarters of an hour, oldest first. One with no reading is undefined. */
type Trend = (Means | undefined)[];

/** By placement. */
async function loadTrends(
  db: Database,
  devices: readonly number[],
  now: number,
): Promise<Map<number, Trend>> {
  const trends = new Map(
    devices.map((device): [number, Trend] => [device, Array(QUARTERS).fill(undefined)]),
  );
  if (devices.length === 0) return trends;
  const first = bucketStart(now, QUARTER_MS) - (QUARTERS - 1) * QUARTER_MS;
  const { rows } = await sql<Means & { placement: number; at: number }>`
    select placement, at, ${MEANS} from rollups
    where placement in (${numberList(db, devices)}) and width = ${QUARTER_MS}
      and at >= ${first} and at <= ${now}`.execute(db);
  for (const row of rows) trends.get(row.placement)?.splice((row.at - first) / QUARTER_MS, 1, row);
  return trends;
}

function trustedValue(latest: LatestReading, metric: Metric): number | null {
  return latest.statuses[metric] === 'stale' || latest.faults[metric]
    ? null
    : (latest[metric] ?? null);
}

function withFlock(latest: LatestReading, { flock, day, target }: FlockDay): LatestReading {
  const temperature = trustedValue(latest, 'temperature');
  const humidity = trustedValue(latest, 'humidity');
  const heat = temperature !== null && humidity !== null && heatIndexOf(day, temperature, humidity);
  return {
    ...latest,
    flock: { id: flock.id, preset: flock.preset, day, target },
    heat_index: heat || undefined,
  };
}

function toLatestReading(watch: DeviceWatch, trend: Trend, now: number): LatestReading {
  const { device, state, rules } = watch;
  const latest: LatestReading = {
    ...describeDevice(device, device, watch, now),
    house_id: device.house_id,
    settings: {
      ...deviceSettings(watch),
      ...currentLimits(rules, now),
      alarmDelaySeconds: delaySecondsAt(rules, now),
    },
    rising_fast: state.open.temperature_rise && true,
    ...toMode(modeAt(rules.mode, now)),
  };
  for (const metric of METRICS) {
    if (latest[metric] === undefined) continue;
    latest.trends[metric] = trend.map((means) => means?.[metric] ?? null);
  }
  const today = flockDayAt(rules.stays, now);
  return today && latest.mode !== 'empty' ? withFlock(latest, today) : latest;
}

/** Statuses are worked out for this moment, so they are right even if the watchdog is behind. */
export async function loadLatestReadings(
  db: Database,
  houses: readonly Watch[],
  now: number,
): Promise<LatestReading[]> {
  const watches = eachDevice(houses).sort((a, b) => byName(a.device, b.device));
  const trends = await loadTrends(
    db,
    watches.map(({ device }) => device.placement),
    now,
  );
  return watches.map((watch) =>
    toLatestReading(watch, trends.get(watch.device.placement) ?? [], now),
  );
}
