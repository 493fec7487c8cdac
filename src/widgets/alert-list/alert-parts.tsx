import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { HouseSensor } from '../../domain/api/houses';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { excessOf } from '../../domain/condition/urgency';
import {
  type AlarmFacts,
  alarmDetail,
  alarmPlace,
  alarmTitle,
  unsteadyText,
} from '../../i18n/alarm-text';
import { isolateName } from '../../i18n/isolate';
import { quantityText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { useFarmStore } from '../../ui/farm-context';

/** Where and what: "House 1, far end · Temperature too high". */
export function AlarmHeadline({ alarm }: { alarm: AlarmFacts }): ReactElement {
  const { i18n } = useLingui();
  const place = alarmPlace(i18n, alarm);
  return (
    <>
      {place && (
        <>
          <bdi>{place}</bdi>
          {' · '}
        </>
      )}
      {alarmTitle(i18n, alarm)}
    </>
  );
}

interface AlertDetailProps {
  alert: Alert;
  house: ShownHouse | undefined;
}

function RecordedDetail({ alert }: Pick<AlertDetailProps, 'alert'>): ReactElement {
  const { i18n } = useLingui();
  const { link, now, summary } = useFarmStore();
  // Without the server, a silence is known only up to its last answer.
  const knownUntil = link.value === 'live' ? now.value : summary.value.updatedAt;
  return <span>{alarmDetail(i18n, alert, knownUntil)}</span>;
}

/** The attributes of a current value that is shown for an alarm. */
export function sensorMarks(alarm: Alert, sensor: HouseSensor): Record<string, string | null> {
  return {
    'data-house': alarm.house_id,
    'data-device': sensor.device_id,
    'data-metric': sensor.metric,
    'data-status': sensor.status,
  };
}

/** The current value beside its limit, or what raised the alarm when that value is not known. */
export function AlertDetail({ alert, house }: AlertDetailProps): ReactElement {
  const { t, i18n } = useLingui();
  const excess = excessOf(alert, house);
  if (!excess?.sensor) return <RecordedDetail alert={alert} />;

  const { metric } = excess;
  const value = quantityText(i18n, metric, formatValue(metric, excess.value, [excess.limit]));
  const limit = quantityText(i18n, metric, formatNumber(excess.limit));
  return (
    <span {...sensorMarks(alert, excess.sensor)}>
      {`${t`Now ${value}, limit ${limit}.`} ${unsteadyText(i18n, alert)}`.trim()}
    </span>
  );
}

export function WhoIsOnIt({ alarm }: { alarm: Alert }): ReactElement {
  const { t, i18n } = useLingui();
  if (!alarm.acknowledged_at) return <span>{t`Nobody is on it yet.`}</span>;
  if (!alarm.acknowledged_by) return <strong>{t`Someone is on it.`}</strong>;
  const name = isolateName(i18n, alarm.acknowledged_by);
  return <strong>{t`${name} is on it.`}</strong>;
}

/** Who has answered an alarm, and their note. Nothing until someone has. */
export function AlarmAnswer({ alarm }: { alarm: Alert }): ReactElement | null {
  if (!alarm.acknowledged_at || alarm.resolved_at) return null;
  return (
    <p className="alert-row-text">
      <WhoIsOnIt alarm={alarm} /> {alarm.acknowledged_note && <br />}
      <bdi>{alarm.acknowledged_note}</bdi>
    </p>
  );
}
