/* What sits in a line of someone else's text. */
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { statusOf, UNKNOWN } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { bandOf } from '../../domain/metrics/limits';
import type { AnyMetric, Metric } from '../../domain/metrics/metrics';
import { isTrouble } from '../../domain/metrics/status';
import { metricLabel } from '../../i18n/metric-text';
import { StatusIcon } from '../../ui/icons';
import { Sparkline } from '../../ui/sparkline';
import { useStatusWord } from '../device-card/use-status-word';
import { valueMarks } from '../device-card/value-marks';
import { ValueWithUnit } from '../device-card/written-value';
import './pieces.css';

interface PieceProps<Shown = AnyMetric> {
  house: ShownHouse;
  metric: Shown;
}

/** Trouble has an icon. A value that cannot be trusted also says so in words. */
export function InlineValue({ house, metric }: PieceProps): ReactElement {
  const word = useStatusWord()(house, metric);
  const status = statusOf(house, metric);
  const isMarked = isTrouble(status);
  return (
    <span className="piece" part="content" title={word} {...valueMarks(house, metric)}>
      <span className="piece-value" part="value">
        <ValueWithUnit house={house} metric={metric} />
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
