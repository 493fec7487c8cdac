import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { type Metric, UNITS } from '../../../../domain/metrics/metrics';
import { metricLabel } from '../../../../i18n/metric-text';
import { Card } from '../../../../ui/card';
import { Checkbox } from '../../../../ui/checkbox';
import { METRIC_ICONS } from '../../../../ui/metric-icons';
import { Only } from '../../../base/access';
import { NumberField } from '../../../kit/fields/number-field';
import { FormRow } from '../../../kit/forms/form';
import { LIMIT_LABELS } from './limit-labels';
import { type DeviceSettingsForm, limitNamesOf } from './settings-draft';

interface MetricSettingsProps {
  metric: Metric;
  form: DeviceSettingsForm;
}

/** One sensor's limits, and whether the device has it. */
export function MetricSettings({ metric, form }: MetricSettingsProps): ReactElement {
  const { t, i18n } = useLingui();
  const Icon = METRIC_ICONS[metric];
  const { notFitted } = form.settings;
  const others = notFitted.filter((each) => each !== metric);
  const title = metricLabel(i18n, metric);
  const co2Hint = t`A stocked house is often above 1,000\u00a0ppm. EU broiler rules allow 3,000.`;

  return (
    <Card
      aria-label={title}
      title={
        <>
          <Icon /> {title}
        </>
      }
    >
      <FormRow>
        {limitNamesOf(metric).map((name) => (
          <NumberField
            key={name}
            label={i18n._(LIMIT_LABELS[name])}
            unit={UNITS[metric]}
            hint={metric === 'co2' && co2Hint}
            {...form.field(name)}
          />
        ))}
      </FormRow>
      <Only may="tune-alarms">
        <Checkbox
          label={t`Not Fitted`}
          hint={t`Tick this if the device lacks the sensor. It then raises no alarms.`}
          checked={notFitted.includes(metric)}
          onChange={(checked) => form.edit({ notFitted: checked ? [...others, metric] : others })}
        />
      </Only>
    </Card>
  );
}
