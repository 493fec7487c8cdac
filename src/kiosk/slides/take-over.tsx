import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { OctagonAlert, WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { Summary } from '../../domain/api/summary';
import { alarmCategory } from '../../domain/codes/alarm-kinds';
import { recommend } from '../../domain/condition/recommendations';
import { findHouse, type ShownHouse } from '../../domain/condition/shown-house';
import { type Excess, excessOf } from '../../domain/condition/urgency';
import { UNITS } from '../../domain/metrics/metrics';
import { pageOf } from '../../domain/text/pages';
import { SECOND_MS } from '../../domain/time/durations';
import { recommendationText } from '../../i18n/advice/recommendation-text';
import { durationText } from '../../i18n/age-text';
import { alarmAdvice, alarmPlace, alarmTitle } from '../../i18n/alarm-text';
import { quantityText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { classNames } from '../../ui/class-names';
import { useFarmStore } from '../../ui/farm-context';
import { Fit } from '../../ui/fit';
import { Quantity } from '../../ui/quantity';
import { AlertDetail, sensorMarks } from '../../widgets/alert-list/alert-parts';
import { type Area, bestGrid, gridStyle } from '../../widgets/tiles/grid';
import { ALARMS_A_TAKE_OVER } from '../rotation/use-show';
import { MetricRow } from './house-slide';
import './take-over.css';

const MAX_EM = 2.6;
const LONG_NAME_CHARACTERS = 28;

interface UrgentAlarmProps {
  alarm: Alert;
  house: ShownHouse | undefined;
}

/** The advice that this value gives rise to beside the house's others: cold changes that for gas. */
function adviceFor(i18n: I18n, { alarm, house }: UrgentAlarmProps, excess: Excess | null): string {
  if (!house || !excess) return alarmAdvice(i18n, alarm);
  const statuses = { ...house.statuses, [excess.metric]: 'normal' };
  const otherwise = recommend({ ...house, statuses }).map(({ code }) => code);
  const own = recommend(house).find(({ code }) => code !== 'all_well' && !otherwise.includes(code));
  return own ? recommendationText(i18n, own).action : alarmAdvice(i18n, alarm);
}

function excessText(i18n: I18n, excess: Excess): string {
  const limit = quantityText(i18n, excess.metric, formatNumber(excess.limit));
  if (excess.by <= 0) return i18n._(msg`Only just back inside the limit of ${limit}`);
  const amount = quantityText(i18n, excess.metric, formatValue(excess.metric, excess.by, [0]));
  return excess.side === 'above'
    ? i18n._(msg`${amount} over the limit of ${limit}`)
    : i18n._(msg`${amount} under the limit of ${limit}`);
}

function Duration({ alarm }: Pick<UrgentAlarmProps, 'alarm'>): ReactElement {
  const { t, i18n } = useLingui();
  const ms = useFarmStore().now.value - Date.parse(alarm.timestamp);
  const duration = durationText(i18n, Math.max(ms, SECOND_MS));
  return <>{t`For ${duration}`}</>;
}

/** Which house, what, how far over, for how long, and what to do. */
function UrgentAlarm(props: UrgentAlarmProps): ReactElement {
  const { alarm, house } = props;
  const { i18n } = useLingui();
  const known = excessOf(alarm, house);
  // An old value is not shown as if it were the state of the air.
  const excess = known?.sensor ? known : null;
  const isConnection = alarmCategory(alarm.alert_type) === 'connection';
  const Icon = isConnection ? WifiOff : OctagonAlert;
  const name = alarmPlace(i18n, alarm);

  return (
    <section className="urgent-alarm" data-alert={alarm.alert_type}>
      <Fit max={MAX_EM}>
        <h3 className={classNames(name.length > LONG_NAME_CHARACTERS && 'urgent-alarm-long-name')}>
          <Icon />
          <span>
            <bdi>{name || alarmTitle(i18n, alarm)}</bdi>
          </span>
        </h3>
        <div className="urgent-alarm-facts">
          {excess?.sensor && (
            <div className="urgent-alarm-value" {...sensorMarks(alarm, excess.sensor)}>
              <Quantity
                display
                value={formatValue(excess.metric, excess.value, [excess.limit])}
                unit={UNITS[excess.metric]}
              />
            </div>
          )}
          <div className="urgent-alarm-words">
            {name && <strong>{alarmTitle(i18n, alarm)}</strong>}
            <p>{excess ? excessText(i18n, excess) : <AlertDetail alert={alarm} house={house} />}</p>
            {!isConnection && (
              <p>
                <Duration alarm={alarm} />
              </p>
            )}
          </div>
        </div>
        <p className="urgent-alarm-advice">{adviceFor(i18n, props, excess)}</p>
      </Fit>
    </section>
  );
}

const CARD: Area = { width: 34, height: 16 };

interface TakeOverProps {
  /** Worst first. */
  alarms: readonly Alert[];
  page: number;
  summary: Summary;
  area: Area;
}

/** The critical alarms that nobody has answered. One alone leaves room for its house's values. */
export function TakeOver({ alarms, page, summary, area }: TakeOverProps): ReactElement {
  const shown = pageOf(alarms, ALARMS_A_TAKE_OVER, page);
  const grid = bestGrid(shown.length, area, CARD);
  const house = shown.length === 1 && shown[0] && findHouse(summary, shown[0].house_id);
  return (
    <>
      <div
        className={classNames(
          'slide-grid',
          shown.length === 3 && grid.columns === 2 && 'take-over-three',
        )}
        role="alert"
        style={gridStyle(grid)}
      >
        {shown.map((alarm) => (
          <UrgentAlarm key={alarm.id} alarm={alarm} house={findHouse(summary, alarm.house_id)} />
        ))}
      </div>
      {house && <MetricRow house={house} />}
    </>
  );
}
