import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Device } from '../../../../domain/api/devices';
import { maxOffsetOf, type Offsets } from '../../../../domain/metrics/faults';
import {
  type ByMetric,
  byMetric,
  METRICS,
  type Metric,
  UNITS,
} from '../../../../domain/metrics/metrics';
import { isolateNumber } from '../../../../i18n/isolate';
import { metricLabel } from '../../../../i18n/metric-text';
import { Card } from '../../../../ui/card';
import { NumberField, type NumberRule, readNumber } from '../../../kit/fields/number-field';
import { FormRow } from '../../../kit/forms/form';
import { SettingsForm } from '../../../kit/forms/settings-form';
import { Loaded } from '../../../kit/page/loaded';
import { HeardMessages } from './heard-messages';
import { SenderSettings } from './sender-settings';
import { type Connecting, useConnection } from './use-connection';
import './connect.css';

function ruleFor(metric: Metric): NumberRule {
  const max = maxOffsetOf(metric);
  return { min: -max, max, thousands: metric === 'co2' };
}

interface OffsetsFormProps {
  offsets: ByMetric<number>;
  save: Connecting['save'];
}

function OffsetsForm({ offsets, save }: OffsetsFormProps): ReactElement {
  const { t, i18n } = useLingui();
  const [typed, setTyped] = useState(byMetric((metric) => String(offsets[metric])));
  const [wasTried, setTried] = useState(false);
  const example = isolateNumber(i18n, '-0.5');
  const numbers = byMetric((metric) => readNumber(typed[metric], ruleFor(metric)));

  async function submit(): Promise<boolean> {
    setTried(true);
    const changed: Offsets = {};
    for (const metric of METRICS) {
      const offset = numbers[metric];
      if (offset === null) return false;
      changed[metric] = offset;
    }
    await save({ offsets: changed });
    return true;
  }

  return (
    <SettingsForm onSave={submit}>
      <p className="field-note">
        {t`Added to each new value. If the sensor reads 0.5 too high, enter ${example}. What it sent is kept too.`}
      </p>
      <FormRow>
        {METRICS.map((metric) => (
          <NumberField
            key={metric}
            label={metricLabel(i18n, metric)}
            unit={UNITS[metric]}
            rule={ruleFor(metric)}
            value={typed[metric]}
            invalid={wasTried && numbers[metric] === null}
            onChange={(text) => setTyped({ ...typed, [metric]: text })}
          />
        ))}
      </FormRow>
    </SettingsForm>
  );
}

interface ConnectSectionProps {
  device: Device;
  /** It has never reported. */
  isNew: boolean;
}

export function ConnectSection({ device, isNew }: ConnectSectionProps): ReactElement {
  const { t } = useLingui();
  const { resource, save } = useConnection(device.id);
  const title = t`Connect`;
  return (
    <Card
      aria-label={title}
      title={title}
      subtitle={t`Choose what sends the readings, and copy its settings.`}
    >
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {(connection) => (
          <>
            <div className="connect-columns">
              <SenderSettings device={device} connection={connection} save={save} />
              <HeardMessages deviceId={device.id} startsWatching={isNew} />
            </div>
            <details
              className="connect-calibration"
              open={Object.values(connection.offsets).some(Boolean) || undefined}
            >
              <summary>{t`Calibration offsets`}</summary>
              <OffsetsForm offsets={connection.offsets} save={save} />
            </details>
          </>
        )}
      </Loaded>
    </Card>
  );
}
