import type { DeviceSettings } from '../../../../domain/api/settings';
import { MAX_ALARM_DELAY_SECONDS } from '../../../../domain/codes/alarm-kinds';
import {
  DEFAULT_LIMITS,
  findLimitProblems,
  LIMIT_METRICS,
  LIMIT_NAMES,
  type LimitName,
} from '../../../../domain/metrics/limits';
import { type Metric, SENSOR_RANGES, UNITS } from '../../../../domain/metrics/metrics';
import { OFFLINE_AFTER_SECONDS } from '../../../../domain/time/intervals';
import { type NumberRule, readNumber } from '../../../kit/fields/number-rule';

export const DEFAULT_SETTINGS: DeviceSettings = {
  ...DEFAULT_LIMITS,
  offlineAfterSeconds: null,
  alarmDelaySeconds: 0,
  notFitted: [],
};

export type NumberName = Exclude<keyof DeviceSettings, 'notFitted'>;

/** Only what the user has changed, so that the other fields go on following the server. */
export type Edits = Partial<Record<NumberName, string>> & { notFitted?: Metric[] };

export interface Draft {
  settings: DeviceSettings;
  /** Fields that break their rule. */
  invalid: NumberName[];
  /** Low and warning limits that are not below their high one. */
  outOfOrder: NumberName[];
}

const NUMBER_NAMES = [...LIMIT_NAMES, 'offlineAfterSeconds', 'alarmDelaySeconds'] as const;

const SECONDS = { whole: true, thousands: true };

export function ruleOf(name: NumberName): NumberRule {
  if (name === 'offlineAfterSeconds') return { ...OFFLINE_AFTER_SECONDS, ...SECONDS };
  if (name === 'alarmDelaySeconds') return { min: 0, max: MAX_ALARM_DELAY_SECONDS, ...SECONDS };
  const metric = LIMIT_METRICS[name];
  return { ...SENSOR_RANGES[metric], thousands: UNITS[metric] === 'ppm' };
}

export function limitNamesOf(metric: Metric): LimitName[] {
  return LIMIT_NAMES.filter((name) => LIMIT_METRICS[name] === metric);
}

export function applyEdits(saved: DeviceSettings, edits: Edits): Draft {
  const settings = { ...saved, notFitted: edits.notFitted ?? saved.notFitted };
  const invalid: NumberName[] = [];
  for (const name of NUMBER_NAMES) {
    const text = edits[name];
    if (text === undefined) continue;
    const value = readNumber(text, ruleOf(name));
    if (value !== null) settings[name] = value;
    else if (name === 'offlineAfterSeconds' && text.trim() === '') settings[name] = null;
    else invalid.push(name);
  }
  const outOfOrder = findLimitProblems(settings).flatMap((problem) =>
    'upper' in problem && !invalid.includes(problem.upper) ? problem.field : [],
  );
  return { settings, invalid, outOfOrder };
}
