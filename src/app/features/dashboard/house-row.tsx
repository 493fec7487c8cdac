import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { bandOf } from '../../../domain/metrics/limits';
import { type ByMetric, isMetric, type Metric, UNITS } from '../../../domain/metrics/metrics';
import { isTrouble, type ValueStatus } from '../../../domain/metrics/status';
import { houseName } from '../../../i18n/device-name';
import { flockDayText, quietWord } from '../../../i18n/flock-text';
import { forecastText } from '../../../i18n/forecast-text';
import { metricLabel } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { StatusIcon } from '../../../ui/icons';
import { Quantity } from '../../../ui/quantity';
import { Sparkline } from '../../../ui/sparkline';
import { useStatusWord } from '../../../widgets/device-card/use-status-word';
import { valueMarks } from '../../../widgets/device-card/value-marks';
import { ValueWithUnit, valueLabel } from '../../../widgets/device-card/written-value';
import { type HouseState, needsLabel } from '../../../widgets/tiles/use-house-state';
import { useIsDesk } from '../../kit/page/use-is-desk';
import { LastNight } from './last-night';

/** Beside a house's name, 'Too High' would not say what is. */
const AIR_WORDS: ByMetric<Partial<Record<ValueStatus, MessageDescriptor>>> = {
  temperature: { high: msg`Too hot`, low: msg`Too cold` },
  humidity: { high: msg`Damp`, low: msg`Dry` },
  co2: { high: msg`High CO2` },
  ammonia: { high: msg`Ammonia`, warning: msg`Ammonia` },
};

function shortText(i18n: I18n, house: ShownHouse, { text, lead, isPastLimit }: HouseState): string {
  if (!isPastLimit || !isMetric(lead)) return text || i18n._(msg`Normal`);
  if (lead === 'humidity' && house.faults[lead] === 'SUSPICIOUS') return i18n._(msg`Check Sensor`);
  const word = AIR_WORDS[lead][house.statuses[lead]];
  return word ? i18n._(word) : text;
}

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
      {isTrouble(status) && <StatusIcon status={status} />}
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
  state: HouseState;
  /** The desk's columns, besides temperature. */
  others: readonly Metric[];
}

/** Temperature leads. A phone shows another value only while it is what is wrong. */
export function HouseRow({ house, state, others }: HouseRowProps): ReactElement {
  const { t, i18n } = useLingui();
  const isDesk = useIsDesk();
  const isCalm = state.tone === 'ok';
  const forecast = house.forecast && forecastText(i18n, house.forecast);
  const text = shortText(i18n, house, state);
  const quiet = quietWord(i18n, house);
  const wrong = state.isPastLimit && others.find((metric) => metric === state.lead);
  return (
    <div className="house-row">
      <span className="house-row-icon">{state.icon}</span>
      <div className="house-row-words">
        <h2 className="house-row-name">
          <bdi>{houseName(i18n, house)}</bdi>
          {house.sensors.some(({ is_new }) => is_new) && (
            <Sparkles role="img" aria-label={t`New sensor`} />
          )}
        </h2>
        <div className="house-row-notes">
          <strong className={isCalm ? 'visually-hidden' : undefined}>{text}</strong>
          {!isDesk && wrong && <RowValue house={house} metric={wrong} />}
          {needsLabel(house, state.lead) && (
            <span {...valueMarks(house, state.lead)}>
              {valueLabel(i18n, state.lead)}: <ValueWithUnit house={house} metric={state.lead} />
            </span>
          )}
          {quiet && quiet !== text && <strong>{quiet}</strong>}
          {forecast && forecast !== text && <strong>{forecast}</strong>}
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
