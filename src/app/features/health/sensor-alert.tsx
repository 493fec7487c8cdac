import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import { alarmDetail } from '../../../i18n/alarm-text';
import { Badge } from '../../../ui/badge';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { SEVERITY_TONES } from '../../../ui/tone';
import { AlarmHeadline } from '../../../widgets/alert-list/alarm-headline';
import { SEVERITY_ICONS, SEVERITY_WORDS } from '../../../widgets/alert-list/severity-look';
import { AlarmAnswer } from '../../../widgets/alert-list/who-is-on-it';
import { useMay } from '../../base/may';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { AlarmActions } from '../alarms/alarm-actions';
import { UnreadTitle } from '../alarms/unread-title';
import { AlertTechnicalities } from './alert-technicalities';
import './sensor-alert.css';

export interface SensorAlertProps {
  alert: Alert;
}

function AlertState({ alert }: SensorAlertProps): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  if (!alert.resolved_at) return <Badge tone={SEVERITY_TONES[alert.severity]}>{t`Ongoing`}</Badge>;
  const time = formats.dateTime(Date.parse(alert.resolved_at));
  return <span className="sensor-alert-facts">{t`Ended ${time}`}</span>;
}

export function SensorAlert({ alert }: SensorAlertProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const formats = useFormats();
  const marking = useAction();
  const Icon = SEVERITY_ICONS[alert.severity];
  const knownUntil = alert.resolved_at
    ? Date.parse(alert.resolved_at)
    : store.summary.value.updatedAt;

  // An alert may come with a sentence of its own, and none of the facts to word one from.
  const detail = alarmDetail(i18n, alert, knownUntil);
  const knowsState = useMay('follow-alarms');

  async function markRead(): Promise<void> {
    if (alert.is_read) return;
    await store.client.request(`/sensor-alerts/${alert.id}/read`, { method: 'PUT' });
    await store.refresh();
  }

  return (
    <li
      className="sensor-alert"
      data-alert={alert.alert_type}
      data-read={alert.is_read}
      data-tone={SEVERITY_TONES[alert.severity]}
    >
      <Icon />
      <div className="sensor-alert-body">
        <div className="sensor-alert-header">
          <UnreadTitle isRead={alert.is_read} onRead={() => marking.run(markRead)}>
            <AlarmHeadline alarm={alert} />
          </UnreadTitle>
          {knowsState && <AlertState alert={alert} />}
        </div>
        <p>{detail || (!knowsState && <bdi>{alert.message}</bdi>)}</p>
        <AlarmAnswer alarm={alert} />
        <div className="sensor-alert-footer">
          <span className="sensor-alert-facts">
            {i18n._(SEVERITY_WORDS[alert.severity])}
            {' · '}
            <time dateTime={alert.timestamp}>{formats.dateTime(Date.parse(alert.timestamp))}</time>
          </span>
          <AlertTechnicalities alert={alert} />
        </div>
        <AlarmActions alert={alert} />
        <ActionError action={marking} title={t`Failed to mark alerts as read`} />
      </div>
    </li>
  );
}
