import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { LatestReading } from '../../domain/api/summary';
import { isLimitAlarm } from '../../domain/codes/alarm-kinds';
import { LIMIT_ALARMS } from '../../domain/metrics/limits';
import { isMetric } from '../../domain/metrics/metrics';
import { type AlarmFacts, alarmDetail, alarmTitle, unsteadyText } from '../../i18n/alarm-text';
import { isolateName } from '../../i18n/isolate';
import { quantityText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { useFarmStore } from '../../ui/farm-context';

/** Where and what: "House 1 · Temperature too high". */
export function AlarmHeadline({ alarm }: { alarm: AlarmFacts }): ReactElement {
  const { i18n } = useLingui();
  return (
    <>
      {alarm.device_name && (
        <>
          <bdi>{alarm.device_name}</bdi>
          {' · '}
        </>
      )}
      {alarmTitle(i18n, alarm)}
    </>
  );
}

interface AlertDetailProps {
  alert: Alert;
  device: LatestReading | undefined;
}

function RecordedDetail({ alert }: Pick<AlertDetailProps, 'alert'>): ReactElement {
  const { i18n } = useLingui();
  const { link, now, summary } = useFarmStore();
  // Without the server, a silence is known only up to its last answer.
  const knownUntil = link.value === 'live' ? now.value : summary.value.updatedAt;
  return <span>{alarmDetail(i18n, alert, knownUntil)}</span>;
}

/** The current value beside its limit, or what raised the alarm when that value is not known. */
export function AlertDetail({ alert, device }: AlertDetailProps): ReactElement {
  const { t, i18n } = useLingui();
  if (!device || !isLimitAlarm(alert.alert_type)) return <RecordedDetail alert={alert} />;

  const rule = LIMIT_ALARMS[alert.alert_type];
  const { metric } = rule;
  const threshold = device.settings[rule.limit] ?? null;
  if (!isMetric(metric) || threshold === null) return <RecordedDetail alert={alert} />;
  const current = device[metric];
  const status = device.statuses[metric];
  if (typeof current !== 'number' || status === 'stale') return <RecordedDetail alert={alert} />;

  const value = quantityText(i18n, metric, formatValue(metric, current, [threshold]));
  const limit = quantityText(i18n, metric, formatNumber(threshold));
  return (
    <span data-device={device.device_id} data-metric={metric} data-status={status}>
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
