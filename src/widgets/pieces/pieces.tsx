/* What sits in a line of someone else's text. */
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { statusOf, UNKNOWN } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { bandOf } from '../../domain/metrics/limits';
import { type AnyMetric, factsOf, type Metric, UNITS } from '../../domain/metrics/metrics';
import { contactText, metricLabel } from '../../i18n/metric-text';
import { formatValue } from '../../i18n/numbers';
import { StatusIcon } from '../../ui/icons';
import { Quantity } from '../../ui/quantity';
import { Sparkline } from '../../ui/sparkline';
import { useStatusWord } from '../device-card/use-status-word';
import { valueMarks } from '../device-card/value-marks';
import './pieces.css';

interface PieceProps<Shown = AnyMetric> {
  house: ShownHouse;
  metric: Shown;
}

/** A house's value with its unit, a contact's state, or a dash. */
function Reading({ house, metric }: PieceProps): ReactElement {
  const { i18n } = useLingui();
  // A meter's running total means nothing to a grower.
  const value = factsOf(metric).kind === 'counter' ? house.waterUsed?.today : house[metric];
  if (typeof value !== 'number') return <>—</>;
  const state = contactText(i18n, metric, value);
  if (state) return <>{state}</>;
  const limits = Object.values(bandOf(metric, house.settings));
  return <Quantity value={formatValue(metric, value, limits)} unit={UNITS[metric]} />;
}

/** Trouble has an icon. A value that cannot be trusted also says so in words. */
export function InlineValue({ house, metric }: PieceProps): ReactElement {
  const word = useStatusWord()(house, metric);
  const status = statusOf(house, metric);
  const isMarked = status !== 'normal' && status !== 'none';
  return (
    <span className="piece" part="content" title={word} {...valueMarks(house, metric)}>
      <span className="piece-value" part="value">
        <Reading house={house} metric={metric} />
      </span>
      {/* In a narrow column the words go under the number. An icon alone stays beside it. */}
      {UNKNOWN.includes(status) && <wbr />}
      {isMarked && (
        <span className="piece-note" part="status">
          {' '}
          <StatusIcon status={status} />{' '}
          <span className={UNKNOWN.includes(status) ? undefined : 'visually-hidden'}>{word}</span>
        </span>
      )}
    </span>
  );
}

export function InlineTrend({ house, metric }: PieceProps<Metric>): ReactElement {
  const { t, i18n } = useLingui();
  const word = useStatusWord()(house, metric);
  const status = statusOf(house, metric);
  const trend = house.trends[metric] ?? [];
  const name = metricLabel(i18n, metric);
  const label = `${t`${name}, last three hours`}: ${word}`;
  return (
    <span
      className="piece piece-trend"
      part="content"
      role="img"
      aria-label={label}
      title={label}
      {...valueMarks(house, metric)}
    >
      {trend.some((mean) => mean !== null) ? (
        <Sparkline values={trend} band={bandOf(metric, house.settings)} />
      ) : (
        '—'
      )}
      {UNKNOWN.includes(status) && <StatusIcon status={status} />}
    </span>
  );
}

export function Loading(): ReactElement {
  const { t } = useLingui();
  return (
    <span className="piece" role="img" aria-label={t`Loading...`}>
      …
    </span>
  );
}
