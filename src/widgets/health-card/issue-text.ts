import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { SensorIssue } from '../../domain/api/health';
import type { IssueCode } from '../../domain/metrics/faults';
import { type ByMetric, METRICS, type Metric, SENSOR_CODES } from '../../domain/metrics/metrics';
import { issueText, metricLabel } from '../../i18n/metric-text';

type Issue = Pick<SensorIssue, 'sensor' | 'status'>;

const HINTS: Record<IssueCode, MessageDescriptor> = {
  FAIL: msg`Check its cable and plug, then restart the device. If it still fails, replace it.`,
  OUT_OF_RANGE: msg`It sends values that it cannot measure. Look for a wet or damaged cable.`,
  SUSPICIOUS: msg`Compare it with a hand meter, and clean or replace it if they differ.`,
  NO_DATA: msg`It has gone quiet while the other sensors report. Check its cable. If it was removed, mark it as not fitted.`,
  NOT_DETECTED: msg`The device cannot find it. Plug it in again and restart the device.`,
  READ_ERROR: msg`Its answers arrive garbled. Keep its cable short, dry and away from motors.`,
};

const SUSPICION_HINTS: Partial<ByMetric<MessageDescriptor>> = {
  temperature: msg`It has not moved for hours. Hold the probe in your hand: if the value does not rise, restart the device or replace the probe.`,
  humidity: msg`It is stuck, or drier than any house with birds. Clean the sensor and compare it with a hand meter.`,
  co2: msg`It is stuck, or reads below outdoor air, so the true level may be higher. Reset it, and have it calibrated in fresh air.`,
};

function metricOf(sensor: string): Metric | undefined {
  return METRICS.find((metric) => SENSOR_CODES[metric] === sensor);
}

/** "Humidity: sensor failed". A sensor known by its part number, such as SHT31, keeps that. */
export function issueTitle(i18n: I18n, { sensor, status }: Issue): string {
  const metric = metricOf(sensor);
  const isImplausible = status === 'SUSPICIOUS' && metric !== 'temperature';
  const fault = isImplausible ? i18n._(msg`suspicious readings`) : issueText(i18n, status);
  return `${metric ? metricLabel(i18n, metric) : sensor}: ${fault}`;
}

/** What a farmer can do about it. */
export function issueHint(i18n: I18n, { sensor, status }: Issue): string {
  const metric = metricOf(sensor);
  if (metric === 'co2' && status === 'FAIL') {
    return i18n._(msg`Reset the CO2 sensor. If it still fails, check its cable or replace it.`);
  }
  return i18n._((status === 'SUSPICIOUS' && metric && SUSPICION_HINTS[metric]) || HINTS[status]);
}
