import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Band } from '../../domain/metrics/limits';
import { type Metric, UNITS } from '../../domain/metrics/metrics';
import { quantityText } from '../../i18n/metric-text';
import { formatNumber } from '../../i18n/numbers';
import { Quantity } from '../../ui/quantity';

export interface AllowedRangeProps {
  metric: Metric;
  band: Band;
}

export function AllowedRange({ metric, band }: AllowedRangeProps): ReactElement {
  const { t, i18n } = useLingui();
  const max = formatNumber(band.high);
  if (band.low !== undefined) {
    // Spaces keep the dash apart from a minus sign.
    const dash = band.low < 0 ? ' – ' : '–';
    return (
      <>
        {t`Range`}{' '}
        <Quantity value={`${formatNumber(band.low)}${dash}${max}`} unit={UNITS[metric]} />
      </>
    );
  }
  const limit = quantityText(i18n, metric, formatNumber(band.warning ?? band.high));
  return (
    <>
      {t`Up to ${limit}`}{' '}
      {band.warning !== undefined && <span className="metric-tile-max">{t`(max ${max})`}</span>}
    </>
  );
}
