import { useLingui } from '@lingui/react/macro';
import { Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { concernsOf } from '../../../domain/condition/urgency';
import { bandOf } from '../../../domain/metrics/limits';
import { type Metric, UNITS } from '../../../domain/metrics/metrics';
import { deviceName } from '../../../i18n/device-name';
import { flockDayText } from '../../../i18n/flock-text';
import { forecastText } from '../../../i18n/forecast-text';
import { metricLabel } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { StatusIcon } from '../../../ui/icons';
import { Quantity } from '../../../ui/quantity';
import { Sparkline } from '../../../ui/sparkline';
import { useStatusWord } from '../../../widgets/device-card/use-status-word';
import { valueMarks } from '../../../widgets/device-card/value-marks';
import { useIsDesk } from '../../kit/page/use-is-desk';
import { LastNight } from './last-night';
import type { Verdict } from './verdict';

interface RowValueProps {
  house: ShownHouse;
  metric: Metric;
}

function RowValue({ house, metric }: RowValueProps): ReactElement {
  const { i18n } = useLingui();
  const statusWord = useStatusWord();
  const value = house[metric];
  const status = house.statuses[metric];
  const limits = Object.values(bandOf(metric, house.settings));
  const label = `${metricLabel(i18n, metric)}: ${statusWord(house, metric)}`;
  return (
    <div className="house-row-value" title={label} {...valueMarks(house, metric)}>
      <span className="visually-hidden">{label} </span>
      {status !== 'normal' && status !== 'none' && <StatusIcon status={status} />}
      {typeof value === 'number' ? (
        <Quantity display value={formatValue(metric, value, limits)} unit={UNITS[metric]} />
      ) : (
        '—'
      )}
    </div>
  );
}

function RowTrend({ house, metric }: RowValueProps): ReactElement {
  const trend = house.trends[metric];
  return (
    <div className="house-row-trend">
      {trend && <Sparkline values={trend} band={bandOf(metric, house.settings)} />}
    </div>
  );
}

interface HouseRowProps {
  house: ShownHouse;
  verdict: Verdict;
  /** The desk's columns, besides temperature. */
  others: readonly Metric[];
}

/** Temperature leads. A phone shows another value only while it is what is wrong. */
export function HouseRow({ house, verdict, others }: HouseRowProps): ReactElement {
  const { t, i18n } = useLingui();
  const isDesk = useIsDesk();
  const isCalm = verdict.tone === 'ok';
  const forecast = house.forecast && forecastText(i18n, house.forecast);
  const [concern] = concernsOf(house);
  const wrong = others.find(
    (metric) => metric === concern?.metric && ['high', 'low', 'warning'].includes(concern.status),
  );
  return (
    <div className="house-row">
      <span className="house-row-icon">{verdict.icon}</span>
      <div className="house-row-words">
        <h2 className="house-row-name">
          <bdi>{deviceName(i18n, house)}</bdi>
          {house.sensors.some(({ is_new }) => is_new) && (
            <Sparkles role="img" aria-label={t`New sensor`} />
          )}
        </h2>
        <div className="house-row-notes">
          <strong className={isCalm ? 'visually-hidden' : undefined}>{verdict.text}</strong>
          {!isDesk && wrong && <RowValue house={house} metric={wrong} />}
          {forecast && forecast !== verdict.text && <strong>{forecast}</strong>}
          {house.flock && (isCalm || isDesk) && <span>{flockDayText(i18n, house.flock)}</span>}
        </div>
      </div>
      <RowTrend house={house} metric="temperature" />
      <RowValue house={house} metric="temperature" />
      {isDesk && (
        <>
          <div className="house-row-night">
            <LastNight house={house} />
          </div>
          {others.map((metric) => (
            <RowValue key={metric} house={house} metric={metric} />
          ))}
        </>
      )}
    </div>
  );
}
