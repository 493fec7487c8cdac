import { connectionOf, deviceIntervalMs } from '../alarms/device-condition';
import { isJudged, isWatched, labelOf, type Probe, probesOfDevice } from '../alarms/probes';
import type { DeviceRules, DeviceState, SensorState } from '../alarms/watch-state';
import type { HealthAssessment, SensorHealth, SensorIssue } from '../api/health';
import { SEVERITIES } from '../codes/alarm-kinds';
import { healthScore, healthStatus } from '../codes/health-score';
import { ISSUE_CODES, type IssueCode } from '../metrics/faults';
import { type AnyMetric, isMetric, METRICS, type Metric, SENSOR_CODES } from '../metrics/metrics';
import { notFittedOf, type Sensor } from '../metrics/sensors';
import { bucketStart } from '../time/buckets';
import { DAY_MS, QUARTER_MS, toIso } from '../time/durations';
import { usualInterval } from '../time/intervals';

/** How many quarters on each side show what a device's pace was at the time. */
const NEIGHBOURS = 4;

/** A quarter of an hour that has readings. */
interface Quarter {
  start: number;
  readings: number;
}

interface Period {
  from: number;
  to: number;
  /** The device's present interval, for a period too short to show one. */
  intervalMs: number | null;
}

/**
 * The share of a period that readings cover, from 0 to 1. Each reading stands for the interval
 * that was usual around it, so a change of pace is no loss. One late reading is forgiven.
 * `quarters` is oldest first.
 */
export function receivedShare(quarters: readonly Quarter[], period: Period): number {
  const { from, to } = period;
  const [first] = quarters;
  if (!first) return 0;
  const stretches = quarters.map(({ start, readings }, place) => ({
    readings,
    ms: Math.max(0, (quarters[place + 1]?.start ?? to) - start),
  }));
  // The first may have begun late and the last is not over, so neither shows the pace.
  const paces = stretches.slice(1, -1).map(({ ms, readings }) => ms / readings);
  const usualAt = (place: number): number =>
    usualInterval(paces.slice(Math.max(0, place - 1 - NEIGHBOURS), place + NEIGHBOURS)) ??
    period.intervalMs ??
    QUARTER_MS;

  let missedMs = Math.max(0, first.start - from - usualAt(0));
  for (const [place, { ms, readings }] of stretches.entries()) {
    const coveredMs = Math.max((readings + 1) * usualAt(place), place === 0 ? QUARTER_MS : 0);
    missedMs += Math.max(0, ms - coveredMs);
  }
  return missedMs === 0 ? 1 : Math.max(0, 1 - missedMs / (to - Math.min(from, first.start)));
}

/** Fewer failures than both of these are the hiccups of any sensor. */
const MIN_NAMED_FAILURES = 3;
const MIN_NAMED_SHARE = 0.01;
const WARNING_SHARE = 0.2;

/** What one sensor sent in a day. */
export interface SensorDay {
  metric: AnyMetric;
  /** Values that were kept, suspicious ones included. */
  kept: number;
  faults: Partial<Record<IssueCode, number>>;
}

interface SensorFacts {
  metric: Metric;
  /** One for each of its probes. */
  days: SensorDay[];
  /** Its newest live word, if it has had one. */
  live: SensorState | undefined;
  isStale: boolean;
}

function countValues(days: readonly SensorDay[]): { sent: number; faulty: number } {
  const total = { sent: 0, faulty: 0 };
  for (const { kept, faults } of days) {
    const faulty = Object.values(faults).reduce((sum, count) => sum + count, 0);
    total.sent += kept + faulty - (faults.SUSPICIOUS ?? 0);
    total.faulty += faulty;
  }
  return total;
}

function presentIssue({
  metric,
  live,
  isStale,
}: Pick<SensorFacts, 'live' | 'isStale'> & { metric: AnyMetric }): SensorIssue | null {
  const status = isStale ? 'NO_DATA' : live?.fault;
  if (!status) return null;
  const isBlindToHeat = metric === 'temperature' && (isStale || Boolean(live?.malfunction));
  const severity = isBlindToHeat ? 'critical' : 'warning';
  return { sensor: SENSOR_CODES[metric], status, severity, current: true };
}

/** Each probe is held against its own values, or many good ones would hide it. */
function pastIssue({ metric, days }: SensorFacts, status: IssueCode): SensorIssue | null {
  const shares = days.flatMap((day) => {
    const count = day.faults[status] ?? 0;
    const share = count / countValues([day]).sent;
    const isMany = count >= MIN_NAMED_FAILURES && share >= MIN_NAMED_SHARE;
    return (status === 'SUSPICIOUS' ? count > 0 : isMany) ? [share] : [];
  });
  if (shares.length === 0) return null;
  const severity = Math.max(...shares) >= WARNING_SHARE ? 'warning' : 'info';
  return { sensor: SENSOR_CODES[metric], status, severity, current: false };
}

/** A device's last day of readings, however long ago it ended. */
export interface DeviceDay {
  quarters: Quarter[];
  sensors: SensorDay[];
}

/** Those whose past faults count: the air's, in alarm use, with something plugged in. */
export function countedSensors(state: DeviceState, rules: DeviceRules, now: number): Sensor[] {
  return probesOfDevice(state, rules, now).flatMap(({ sensor, isUnplugged }) =>
    isMetric(sensor.metric) && sensor.use === 'alarm' && !isUnplugged ? [sensor] : [],
  );
}

function toSensorHealth({ metric, days, live }: SensorFacts): SensorHealth {
  const { sent, faulty } = countValues(days);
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

function receivedSince(firstCallAt: number, day: DeviceDay, state: DeviceState, now: number) {
  const dayStart = bucketStart(now - DAY_MS, QUARTER_MS) + QUARTER_MS;
  const quarters = day.quarters.filter(({ start }) => start >= dayStart);
  const from = Math.max(dayStart, firstCallAt);
  return receivedShare(quarters, { from, to: now, intervalMs: deviceIntervalMs(state) });
}

/** Of several sensors of one metric, the one that is at fault speaks for them. */
function worstOf(probes: readonly Probe[]): Probe | undefined {
  return probes.find(({ live, isFresh }) => !isFresh || live?.fault) ?? probes[0];
}

/** What is wrong now with any probe, a meter or an outside one too. Like faults are one issue. */
function probeIssues(probes: readonly Probe[]): SensorIssue[] {
  const issues = new Map<string, SensorIssue>();
  for (const probe of probes.filter(isWatched)) {
    const { sensor, device, live, isFresh } = probe;
    const issue = presentIssue({ metric: sensor.metric, live, isStale: !isFresh });
    if (!issue) continue;
    const key = `${issue.sensor} ${issue.status}`;
    const known = issues.get(key) ?? { ...issue, severity: 'warning' };
    if (isJudged(probe) && issue.severity === 'critical') known.severity = 'critical';
    const label = labelOf(sensor, device, { devices: [device] });
    if (label) known.labels = [...(known.labels ?? []), label];
    issues.set(key, known);
  }
  return [...issues.values()];
}

/** A device that has never called has no score, but the faults in its history are still named. */
export function assessHealth(
  state: DeviceState,
  rules: DeviceRules,
  day: DeviceDay,
  now: number,
  isHouseEmpty = false,
): HealthAssessment {
  const connection = connectionOf(state, rules, now);
  const all = probesOfDevice(state, rules, now);
  const probes = all.filter(isJudged);
  const notFitted = notFittedOf(rules.sensors, METRICS);
  const facts = METRICS.filter((metric) => !notFitted.includes(metric))
    .map((metric) => {
      const worst = worstOf(probes.filter(({ sensor }) => sensor.metric === metric));
      return {
        metric,
        days: day.sensors.filter((each) => each.metric === metric),
        live: worst?.live,
        isStale: worst?.isFresh === false,
      };
    })
    .filter((sensor) => sensor.live || countValues(sensor.days).sent > 0);
  const present = probeIssues(all);
  const isOver = ({ sensor, status }: SensorIssue): boolean =>
    !present.some((issue) => issue.sensor === sensor && issue.status === status);
  const past = facts.flatMap((each) => ISSUE_CODES.flatMap((code) => pastIssue(each, code) ?? []));
  const issues = [...present, ...past.filter(isOver)].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  const sensors = facts.map(toSensorHealth);
  const sent = sensors.reduce((sum, sensor) => sum + sensor.value_count, 0);
  const faulty = sensors.reduce((sum, sensor) => sum + sensor.error_count, 0);

  const { firstCallAt } = state;
  const received = firstCallAt === null ? null : receivedSince(firstCallAt, day, state, now);
  // A water meter or a weather station sends none of the house's air, and is no worse for it.
  const sound = sent > 0 ? 1 - faulty / sent : 1;
  const telling = probes.length > 0 ? probes : all;
  const isBlind = telling.every(({ live, isFresh }) => !isFresh || live?.malfunction);
  const severities = issues.map(({ severity }) => severity);
  // Between flocks a device is switched off or taken down on purpose.
  const isUnscored = received === null || (isHouseEmpty && isBlind);
  const score = isUnscored ? null : healthScore({ received, sound, severities, isBlind });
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
