import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react';
import type { ReactElement } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { bandOf } from '../../domain/metrics/limits';
import { type AnyMetric, factsOf, UNITS } from '../../domain/metrics/metrics';
import { contactText, metricLabel } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import { Quantity } from '../../ui/quantity';

/** A meter's running total means nothing to a grower, who is shown what was used today. */
function shownValue(house: ShownHouse, metric: AnyMetric): number | null | undefined {
  return factsOf(metric).kind === 'counter' ? house.waterUsed?.today : house[metric];
}

export function hasValue(house: ShownHouse, metric: AnyMetric): boolean {
  return typeof shownValue(house, metric) === 'number';
}

/** A number without its unit, a contact's state, or a dash. */
export function writtenValue(i18n: I18n, house: ShownHouse, metric: AnyMetric): string {
  const value = shownValue(house, metric);
  if (typeof value !== 'number') return '—';
  const limits = Object.values(bandOf(metric, house.settings));
  return contactText(i18n, metric, value) || formatValue(metric, value, limits);
}

/** As `writtenValue`, with a number's unit. */
export function ValueWithUnit({
  house,
  metric,
}: {
  house: ShownHouse;
  metric: AnyMetric;
}): ReactElement {
  const { i18n } = useLingui();
  const unit = hasValue(house, metric) ? UNITS[metric] : '';
  return <Quantity value={writtenValue(i18n, house, metric)} unit={unit} />;
}

export function valueLabel(i18n: I18n, metric: AnyMetric): string {
  const label = metricLabel(i18n, metric);
  return factsOf(metric).kind === 'counter' ? i18n._(msg`${label} today`) : label;
}
