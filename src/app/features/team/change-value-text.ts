import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { LIMIT_METRICS } from '../../../domain/metrics/limits';
import { METRICS, type Metric } from '../../../domain/metrics/metrics';
import type { ChangeField, ChangeValue } from '../../../domain/people/changes';
import { MINUTE_MS } from '../../../domain/time/durations';
import { durationText } from '../../../i18n/age-text';
import type { Formats } from '../../../i18n/formats';
import { isolateName } from '../../../i18n/isolate';
import { LANGUAGE_NAMES } from '../../../i18n/language';
import { metricLabel, quantityText } from '../../../i18n/metric-text';
import { formatNumber } from '../../../i18n/numbers';
import { exactDuration } from '../../kit/fields/exact-duration';
import {
  LANGUAGE_CHOICES,
  SLIDE_NAMES,
  TEXT_SIZE_NAMES,
  THEME_NAMES,
} from '../displays/setting-names';
import { BLANK_LABELS } from './change-labels';
import { dayText } from './day-text';
import { ROLE_NAMES } from './role-text';

const METRIC_OF: Partial<Record<ChangeField, Metric>> = {
  ...LIMIT_METRICS,
  below: 'temperature',
  above: 'temperature',
  riseDegrees: 'temperature',
  temperatureOffset: 'temperature',
  humidityOffset: 'humidity',
  co2Offset: 'co2',
  ammoniaOffset: 'ammonia',
};

/** The fields whose values are codes. */
const CODE_NAMES: Partial<Record<ChangeField, Record<string, MessageDescriptor | string>>> = {
  role: ROLE_NAMES,
  mode: { stocked: msg`Stocked`, empty: msg`Empty`, paused: msg`Paused` },
  preset: {
    ross: msg`Ross`,
    cobb: msg`Cobb`,
    layers: msg`Layers`,
    turkeys: msg`Turkeys`,
    custom: msg`Own curve`,
  },
  kind: { display: msg`Display`, embed: msg`Embed`, issuer: msg`Issuer` },
  slides: SLIDE_NAMES,
  language: { ...LANGUAGE_CHOICES, ...LANGUAGE_NAMES },
  theme: THEME_NAMES,
  text_size: TEXT_SIZE_NAMES,
};

function numberText(i18n: I18n, field: ChangeField, n: number): string {
  const metric = METRIC_OF[field];
  if (metric) return quantityText(i18n, metric, formatNumber(n));
  if (field === 'riseMinutes') return durationText(i18n, n * MINUTE_MS);
  return field.endsWith('Seconds') ? exactDuration(i18n, n) : formatNumber(n);
}

function wordText(i18n: I18n, formats: Formats, field: ChangeField, word: string): string {
  const name = CODE_NAMES[field]?.[word];
  if (name) return typeof name === 'string' ? name : i18n._(name);
  const metric = field === 'notFitted' && METRICS.find((each) => each === word);
  if (metric) return metricLabel(i18n, metric);
  if (field.endsWith('_on')) return dayText(i18n, word);
  return /_(at|until)$/.test(field) ? formats.dateTime(Date.parse(word)) : isolateName(i18n, word);
}

export function changeValueText(
  i18n: I18n,
  formats: Formats,
  field: ChangeField,
  value: ChangeValue,
): string {
  if (typeof value === 'number') return numberText(i18n, field, value);
  if (typeof value === 'boolean') return i18n._(value ? msg`On` : msg`Off`);
  if (value === null || value.length === 0) return i18n._(BLANK_LABELS[field] ?? msg`None`);
  const words = [value].flat().map((word) => wordText(i18n, formats, field, word));
  return words.join(i18n.locale === 'ar' ? '، ' : ', ');
}
