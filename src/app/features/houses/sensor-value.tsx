import type { I18n } from '@lingui/core';
import { useLingui } from '@lingui/react';
import type { ReactElement } from 'react';
import type { House, HouseSensor } from '../../../domain/api/houses';
import { findHouse } from '../../../domain/condition/shown-house';
import { bandOf } from '../../../domain/metrics/limits';
import { factsOf } from '../../../domain/metrics/metrics';
import { contactText, metricLabel } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { useFarmStore } from '../../../ui/farm-context';
import { Quantity } from '../../../ui/quantity';
import { type Tone, valueTone } from '../../../ui/tone';

export function sensorPath({ id }: HouseSensor): string {
  return `/sensors/${encodeURIComponent(id)}`;
}

export function sensorName(i18n: I18n, { label, metric }: HouseSensor): string {
  return label ?? metricLabel(i18n, metric);
}

export function toneOf(
  { metric, status }: Pick<HouseSensor, 'metric' | 'status'>,
  house: House,
): Tone {
  return status === 'not_connected' ? 'unknown' : valueTone(metric, status, house);
}

interface SensorValueProps {
  house: House;
  /** One sensor's, or the house's own for a metric. */
  of: Pick<HouseSensor, 'device_id' | 'metric' | 'status' | 'value'>;
}

export function SensorValue({ house, of }: SensorValueProps): ReactElement {
  const { i18n } = useLingui();
  const { device_id, metric, status, value } = of;
  const { kind, unit } = factsOf(metric);
  const summary = useFarmStore().summary.value.data;
  const settings = summary && findHouse(summary, house.id)?.settings;
  const limits = settings && Object.values(bandOf(metric, settings));
  return (
    <span
      className="sensor-value"
      data-house={house.id}
      data-device={device_id}
      data-metric={metric}
      data-status={status}
      data-tone={toneOf(of, house)}
    >
      {value === null && '–'}
      {value !== null &&
        (kind === 'contact' ? (
          contactText(i18n, metric, value)
        ) : (
          <Quantity value={formatValue(metric, value, limits)} unit={unit} />
        ))}
    </span>
  );
}
