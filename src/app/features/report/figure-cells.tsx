import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Figures, Hours } from '../../../domain/api/report';
import type { Metric } from '../../../domain/metrics/metrics';
import { formatFixed, formatValue } from '../../../i18n/numbers';
import { Quantity } from '../../../ui/quantity';
import type { Tone } from '../../../ui/tone';

export const UNKNOWN = '–';

const MIN_SHOWN_HOURS = 0.05;

export function ValueCell({
  metric,
  value,
}: {
  metric: Metric;
  value?: number | null;
}): ReactElement {
  const isKnown = typeof value === 'number';
  return <td>{isKnown ? <Quantity value={formatValue(metric, value)} /> : UNKNOWN}</td>;
}

/** A few minutes are not rounded down to none. */
function hoursText(hours: number): string {
  if (hours === 0) return '0';
  return hours < MIN_SHOWN_HOURS ? '<0.1' : formatFixed(hours, 1);
}

export interface HoursCellProps {
  hours: Hours | undefined;
  /** Their sum is shown. */
  of: readonly (keyof Hours)[];
  tone?: Tone;
}

/** Where nothing was judged, no hours out of range is not known: it is a dash, never a zero. */
export function HoursCell({ hours, of, tone }: HoursCellProps): ReactElement {
  if (!hours) return <td>{UNKNOWN}</td>;
  const twice = of.includes('above') && of.includes('below') ? hours.above_and_below : 0;
  const sum = of.reduce((total, name) => total + hours[name], -twice);
  if (sum === 0 && hours.in_range + hours.below + hours.above === 0) return <td>{UNKNOWN}</td>;
  return (
    <td data-tone={sum > 0 ? tone : undefined}>
      <Quantity value={hoursText(sum)} />
    </td>
  );
}

export function RangeHeads(): ReactElement {
  const { t } = useLingui();
  return (
    <>
      <th scope="col">{t`Min`}</th>
      <th scope="col">{t`Mean`}</th>
      <th scope="col">{t`Max`}</th>
    </>
  );
}

export function RangeCells({
  metric,
  figures,
}: {
  metric: Metric;
  figures: Figures;
}): ReactElement {
  return (
    <>
      <ValueCell metric={metric} value={figures.min} />
      <ValueCell metric={metric} value={figures.mean} />
      <ValueCell metric={metric} value={figures.max} />
    </>
  );
}
