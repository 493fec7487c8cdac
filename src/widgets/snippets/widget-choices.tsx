import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { isAnyMetric } from '../../domain/metrics/metrics';
import { metricLabel } from '../../i18n/metric-text';
import { Checkbox } from '../../ui/checkbox';
import { Select } from '../../ui/select';
import { TextField } from '../../ui/text-field';
import type { ThemeChoice } from '../../ui/theme';
import {
  type AttributeSpec,
  type ElementSpec,
  isInline,
  WIDGETS,
  type WidgetTag,
} from '../views/element-table';
import type { Attributes } from './snippet';

export const WIDGET_NAMES: Record<WidgetTag, MessageDescriptor> = {
  'farm-value': msg`One value`,
  'farm-status': msg`Status in words`,
  'farm-sparkline': msg`Trend line`,
  'farm-overview': msg`Overview of the houses`,
  'farm-house-card': msg`House with its plan`,
  'farm-device-card': msg`Current values`,
  'farm-alerts': msg`Open alarms`,
  'farm-chart': msg`Chart`,
  'farm-health-card': msg`Sensor Health`,
  'farm-data-table': msg`Table of readings`,
};

/** Those that are chosen here. The house and the theme are chosen for several widgets at once. */
const LABELS: Partial<Record<string, MessageDescriptor>> = {
  sensor: msg`Sensor`,
  range: msg`Period`,
  from: msg`From`,
  to: msg`To`,
  heading: msg`Heading`,
  controls: msg`Visitors choose the period`,
};

const RANGES: Partial<Record<string, MessageDescriptor>> = {
  '24h': msg`Last 24 Hours`,
  '7d': msg`Last 7 Days`,
  '30d': msg`Last 30 Days`,
};

function valueName(i18n: I18n, value: string): string {
  const range = RANGES[value];
  return isAnyMetric(value) ? metricLabel(i18n, value) : range ? i18n._(range) : value;
}

interface AttributeFieldProps {
  label: string;
  spec: AttributeSpec;
  /** What it is called to choose none of the values, where that means something. */
  none?: string;
  value: Attributes[string];
  onChange: (value: string | boolean) => void;
}

function AttributeField({ label, spec, none, value, onChange }: AttributeFieldProps): ReactElement {
  const { i18n } = useLingui();
  if (spec.type === 'boolean') {
    return <Checkbox label={label} checked={value === true} onChange={onChange} />;
  }
  const text = typeof value === 'string' ? value : '';
  if (spec.values) {
    const options = spec.values.map((each) => ({ value: each, label: valueName(i18n, each) }));
    if (none) options.unshift({ value: '', label: none });
    return <Select label={label} value={text} options={options} onChange={onChange} />;
  }
  return (
    <TextField
      label={label}
      type={spec.type === 'instant' ? 'date' : 'text'}
      value={text}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

/** What a widget starts with: its defaults, spelled out so that the copied code shows them. */
export function firstAttributes(tag: WidgetTag): Attributes {
  if (tag === 'farm-status') return {};
  const { sensor, range }: ElementSpec['attributes'] = WIDGETS[tag].attributes;
  return { sensor: sensor?.values?.[0], range: range?.values?.[0] };
}

export function needsHouse(tag: WidgetTag, { sensor }: Attributes): boolean {
  return (isInline(tag) && Boolean(sensor)) || 'required' in WIDGETS[tag].attributes.deviceId;
}

interface AttributeFieldsProps {
  tag: WidgetTag;
  value: Attributes;
  onChange: (attributes: Attributes) => void;
}

/** A field for each attribute of a widget's own, made from the table of elements. */
export function AttributeFields({ tag, value, onChange }: AttributeFieldsProps): ReactElement {
  const { i18n } = useLingui();
  const { attributes }: ElementSpec = WIDGETS[tag];
  const fields = Object.entries(attributes).map(([name, spec]) => {
    const label = LABELS[name];
    return (
      label && (
        <AttributeField
          key={name}
          label={i18n._(label)}
          spec={spec}
          none={tag === 'farm-status' ? i18n._(msg`All sensors`) : undefined}
          value={value[name]}
          onChange={(next) => onChange({ ...value, [name]: next })}
        />
      )
    );
  });
  return <>{fields}</>;
}

interface ThemeFieldProps {
  value: ThemeChoice;
  onChange: (theme: ThemeChoice) => void;
}

export function ThemeField(props: ThemeFieldProps): ReactElement {
  const { t } = useLingui();
  return (
    <Select
      label={t`Theme`}
      options={[
        { value: 'light', label: t`Light` },
        { value: 'dark', label: t`Dark` },
        { value: 'auto', label: t`As the visitor's system` },
      ]}
      {...props}
    />
  );
}
