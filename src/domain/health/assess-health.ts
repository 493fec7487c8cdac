import { connectionOf, deviceIntervalMs, statusOf } from '../alarms/device-condition';
import type { WatchRules, WatchState } from '../alarms/watch-state';
import type { HealthAssessment, SensorHealth } from '../api/health';
import { SEVERITIES } from '../codes/alarm-kinds';
import { healthScore, healthStatus } from '../codes/health-score';
import { type ByMetric, METRICS, SENSOR_CODES } from '../metrics/metrics';
import { bucketStart } from '../time/buckets';
import { DAY_MS, QUARTER_MS, toIso } from '../time/durations';
import { type Quarter, receivedShare } from './reception';
import { countValues, type SensorDay, type SensorFacts, sensorIssues } from './sensor-issues';

/** A device's last day of readings, however long ago it ended. */
export interface DeviceDay {
  quarters: Quarter[];
  sensors: ByMetric<SensorDay>;
}

function toSensorHealth({ metric, day, live }: SensorFacts): SensorHealth {
  const { sent, faulty } = countValues(day);
  return {
    sensor: SENSOR_CODES[metric],
    metric,
    value_count: sent,
    error_count: faulty,
    last_reading: toIso(live?.at ?? null),
  };
}

/** A reset restarts the CO2 sensor but does not recalibrate it, so it is no cure for drift. */
function needsReset({ metric, live, isStale }: SensorFacts): boolean {
  return metric === 'co2' && (isStale || live?.value === null);
}

function receivedSince(firstCallAt: number, day: DeviceDay, state: WatchState, now: number) {
  const dayStart = bucketStart(now - DAY_MS, QUARTER_MS) + QUARTER_MS;
  const quarters = day.quarters.filter(({ start }) => start >= dayStart);
  const from = Math.max(dayStart, firstCallAt);
  return receivedShare(quarters, { from, to: now, intervalMs: deviceIntervalMs(state) });
}

/** A device that has never called has no score, but the faults in its history are still named. */
export function assessHealth(
  state: WatchState,
  rules: WatchRules,
  day: DeviceDay,
  now: number,
): HealthAssessment {
  const connection = connectionOf(state, rules, now);
  const facts = METRICS.filter((metric) => !rules.notFitted.includes(metric))
    .map((metric) => ({
      metric,
      day: day.sensors[metric],
      live: state.sensors[metric],
      isStale: statusOf(state, rules, metric, now) === 'stale',
    }))
    .filter((sensor) => sensor.live || countValues(sensor.day).sent > 0);
  const issues = facts
    .flatMap(sensorIssues)
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const sensors = facts.map(toSensorHealth);
  const sent = sensors.reduce((sum, sensor) => sum + sensor.value_count, 0);
  const faulty = sensors.reduce((sum, sensor) => sum + sensor.error_count, 0);

  const { firstCallAt } = state;
  const received = firstCallAt === null ? null : receivedSince(firstCallAt, day, state, now);
  const sound = sent > 0 ? 1 - faulty / sent : 0;
  const isBlind = facts.every(({ live, isStale }) => !live || isStale || live.malfunction);
  const severities = issues.map(({ severity }) => severity);
  const score = received === null ? null : healthScore({ received, sound, severities, isBlind });
  return {
    connection,
    health_status: healthStatus(score),
    latest_health_score: score,
    last_health_score: score,
    received_percent: received === null ? null : Math.round(100 * received),
    error_count: faulty,
    needs_reset: connection === 'online' && facts.some(needsReset),
    issues,
    sensors,
  };
}
