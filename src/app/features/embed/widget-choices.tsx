import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { METRICS } from '../../../domain/metrics/metrics';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../i18n/language';
import { metricLabel } from '../../../i18n/metric-text';
import { Select } from '../../../ui/select';
import { HousePicker } from '../../kit/fields/house-picker';
import { FormRow } from '../../kit/forms/form';
import type { EmbedChoice } from './snippet';

export interface WidgetChoicesProps {
  choice: EmbedChoice;
  onChange: (change: Partial<EmbedChoice>) => void;
}

function ChartChoices({ choice, onChange }: WidgetChoicesProps): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <FormRow>
      <Select
        label={t`Sensor`}
        value={choice.sensor}
        options={METRICS.map((value) => ({ value, label: metricLabel(i18n, value) }))}
        onChange={(sensor) => onChange({ sensor })}
      />
      <Select
        label={t`Period`}
        value={choice.range}
        options={[
          { value: '24h', label: t`Last 24 Hours` },
          { value: '7d', label: t`Last 7 Days` },
          { value: '30d', label: t`Last 30 Days` },
        ]}
        onChange={(range) => onChange({ range })}
      />
    </FormRow>
  );
}

export function WidgetChoices({ choice, onChange }: WidgetChoicesProps): ReactElement {
  const { t } = useLingui();
  return (
    <div className="form">
      <Select
        label={t`Widget`}
        value={choice.widget}
        options={[
          { value: 'device-card', label: t`Current values` },
          { value: 'alerts', label: t`Open alarms` },
          { value: 'chart', label: t`Chart` },
          { value: 'health-card', label: t`Sensor Health` },
          { value: 'data-table', label: t`Table of readings` },
        ]}
        onChange={(widget) => onChange({ widget })}
      />
      {choice.widget === 'chart' && <ChartChoices choice={choice} onChange={onChange} />}
      <HousePicker value={choice.houses} onChange={(houses) => onChange({ houses })} />
      <FormRow>
        <Select<EmbedChoice['language']>
          label={t`Language`}
          value={choice.language}
          options={[
            { value: 'page', label: t`As the page` },
            ...LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] })),
          ]}
          onChange={(language) => onChange({ language })}
        />
        <Select
          label={t`Theme`}
          value={choice.theme}
          options={[
            { value: 'light', label: t`Light` },
            { value: 'dark', label: t`Dark` },
            { value: 'auto', label: t`As the visitor's system` },
          ]}
          onChange={(theme) => onChange({ theme })}
        />
      </FormRow>
    </div>
  );
}
