import type { SensorState } from '../alarms/watch-state';
import type { SensorIssue } from '../api/health';
import { ISSUE_CODES, type IssueCode } from '../metrics/faults';
import { type Metric, SENSOR_CODES } from '../metrics/metrics';

/** Fewer failures than both of these are the hiccups of any sensor. */
const FEWEST_NAMED_FAILURES = 3;
const SMALLEST_NAMED_SHARE = 0.01;
const WARNING_SHARE = 0.2;

/** What one sensor sent in a day. */
export interface SensorDay {
  /** Values that were kept, suspicious ones included. */
  kept: number;
  faults: Partial<Record<IssueCode, number>>;
}

export interface SensorFacts {
  metric: Metric;
  day: SensorDay;
  /** Its newest live word, if it has had one. */
  live: SensorState | undefined;
  isStale: boolean;
}

export function countValues({ kept, faults }: SensorDay): { sent: number; faulty: number } {
  const faulty = Object.values(faults).reduce((sum, count) => sum + count, 0);
  return { sent: kept + faulty - (faults.SUSPICIOUS ?? 0), faulty };
}

function presentIssue({ metric, live, isStale }: SensorFacts): SensorIssue | null {
  const status = isStale ? 'NO_DATA' : live?.fault;
  if (!status) return null;
  const isBlindToHeat = metric === 'temperature' && (isStale || Boolean(live?.malfunction));
  const severity = isBlindToHeat ? 'critical' : 'warning';
  return { sensor: SENSOR_CODES[metric], status, severity, current: true };
}

function pastIssue({ metric, day }: SensorFacts, status: IssueCode): SensorIssue | null {
  const count = day.faults[status] ?? 0;
  const share = count / countValues(day).sent;
  const isMany = count >= FEWEST_NAMED_FAILURES && share >= SMALLEST_NAMED_SHARE;
  if (!(status === 'SUSPICIOUS' ? count > 0 : isMany)) return null;
  const severity = share >= WARNING_SHARE ? 'warning' : 'info';
  return { sensor: SENSOR_CODES[metric], status, severity, current: false };
}

/** What is wrong with a sensor now, and then what else was wrong with it during the day. */
export function sensorIssues(facts: SensorFacts): SensorIssue[] {
  const present = presentIssue(facts);
  const others = ISSUE_CODES.filter((code) => code !== present?.status);
  const past = others.map((code) => pastIssue(facts, code));
  return [present, ...past].filter((issue) => issue !== null);
}
