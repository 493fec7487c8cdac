import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert } from '../../domain/api/alerts';
import type { LatestReading } from '../../domain/api/summary';
import { isLimitAlarm, LIMIT_ALARMS } from '../../domain/codes/alarm-kinds';
import { alarmDetail, unsteadyText } from '../../i18n/alarm-text';
import { quantityText } from '../../i18n/metric-text';
import { formatNumber, formatValue } from '../../i18n/numbers';
import { useFarmStore } from '../../ui/farm-context';

export interface AlertDetailProps {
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
  const current = device[metric];
  const status = device.statuses[metric];
  if (typeof current !== 'number' || status === 'stale') return <RecordedDetail alert={alert} />;

  const threshold = device.settings[rule.limit];
  const value = quantityText(i18n, metric, formatValue(metric, current, [threshold]));
  const limit = quantityText(i18n, metric, formatNumber(threshold));
  return (
    <span data-device={device.device_id} data-metric={metric} data-status={status}>
      {`${t`Now ${value}, limit ${limit}.`} ${unsteadyText(i18n, alert)}`.trim()}
    </span>
  );
}
