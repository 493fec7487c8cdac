import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { IssueCode } from '../domain/metrics/faults';
import { type AnyMetric, factsOf, UNITS } from '../domain/metrics/metrics';
import type { SensorUse } from '../domain/metrics/sensors';
import type { ValueStatus } from '../domain/metrics/status';
import { isolateNumber } from './isolate';

export const USE_NAMES: Record<SensorUse, MessageDescriptor> = {
  alarm: msg`Raises alarms`,
  record: msg`Only recorded`,
  outside: msg`Outside`,
  off: msg`Off`,
};

const STATUSES: Record<ValueStatus, MessageDescriptor> = {
  normal: msg`Optimal`,
  warning: msg`Warning Level`,
  high: msg`Too High`,
  low: msg`Too Low`,
  suspect: msg`Check Sensor`,
  failed: msg`Sensor Failed`,
  stale: msg`Offline`,
  none: msg`No data`,
};

const GAS_STATUSES: Record<ValueStatus, MessageDescriptor> = {
  ...STATUSES,
  normal: msg`Safe Level`,
  high: msg`Dangerous Level`,
};

const ISSUES: Record<IssueCode, MessageDescriptor> = {
  FAIL: msg`sensor failed`,
  OUT_OF_RANGE: msg`impossible readings`,
  SUSPICIOUS: msg`reading is stuck`,
  NO_DATA: msg`stopped reporting`,
  NOT_DETECTED: msg`sensor not found`,
  READ_ERROR: msg`sensor cannot be read`,
};

export function metricLabel(i18n: I18n, metric: AnyMetric): string {
  return i18n._(factsOf(metric).label);
}

/** A contact at 0 and at 1: one that should be closed, and one that should be open. */
const CONTACT_WORDS = {
  low: [msg`Lost`, msg({ message: 'On', context: 'contact' })],
  normal: [msg({ message: 'Off', context: 'contact' }), msg`Running`],
} as const;

/** What a contact's value means. Empty for any other metric. */
export function contactText(i18n: I18n, metric: AnyMetric, value: number): string {
  const { states } = factsOf(metric);
  return states ? i18n._(CONTACT_WORDS[states[0]][value ? 1 : 0]) : '';
}

export function statusText(i18n: I18n, metric: AnyMetric, status: ValueStatus): string {
  const { states = [], limits } = factsOf(metric);
  const state = states.findIndex((each: ValueStatus) => each === status);
  if (state >= 0) return contactText(i18n, metric, state);
  // Nothing is optimal that may have no limit.
  const hasLimit = Object.values(limits ?? {}).some((rule) => 'usual' in rule);
  if (status === 'normal' && !hasLimit) return i18n._(msg`Reporting`);
  const isGas = metric === 'co2' || metric === 'ammonia';
  return i18n._((isGas ? GAS_STATUSES : STATUSES)[status]);
}

/** What an alarm says is wrong with a sensor. */
export function issueText(i18n: I18n, code: IssueCode): string {
  return i18n._(ISSUES[code]);
}

/** A written number and its unit, safe to put in a sentence: no line breaks between them. */
export function quantityText(i18n: I18n, metric: AnyMetric, written: string): string {
  return isolateNumber(i18n, `${written}\u00a0${UNITS[metric]}`);
}
