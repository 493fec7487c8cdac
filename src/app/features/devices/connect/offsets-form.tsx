import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { MAX_OFFSETS, type Offsets } from '../../../../domain/metrics/faults';
import {
  type ByMetric,
  byMetric,
  METRICS,
  type Metric,
  UNITS,
} from '../../../../domain/metrics/metrics';
import { isolateNumber } from '../../../../i18n/isolate';
import { metricLabel } from '../../../../i18n/metric-text';
import { NumberField } from '../../../kit/fields/number-field';
import { type NumberRule, readNumber } from '../../../kit/fields/number-rule';
import { FormRow } from '../../../kit/forms/form';
import { SettingsForm } from '../../../kit/forms/settings-form';
import type { Connecting } from './use-connection';

function ruleFor(metric: Metric): NumberRule {
  const max = MAX_OFFSETS[metric];
  return { min: -max, max, thousands: metric === 'co2' };
}

export interface OffsetsFormProps {
  offsets: ByMetric<number>;
  save: Connecting['save'];
}

export function OffsetsForm({ offsets, save }: OffsetsFormProps): ReactElement {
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
