import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import { alarmDetail } from '../../../i18n/alarm-text';
import { Badge } from '../../../ui/badge';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { SEVERITY_TONES } from '../../../ui/tone';
import { AlarmAnswer, AlarmHeadline } from '../../../widgets/alert-list/alert-parts';
import { SEVERITY_ICONS, SEVERITY_WORDS } from '../../../widgets/alert-list/severity-look';
import { useMay } from '../../base/access';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { AlarmActions } from '../alarms/alarm-actions';
import { UnreadTitle } from '../alarms/unread-title';

/** The list travels as JSON in a string. Text that is no such list is shown as one issue. */
function parseIssues(text: string): string[] {
  try {
    const parsed: unknown = JSON.parse(text);
    return Array.isArray(parsed) ? parsed.map(String) : [];
  } catch {
    return text ? [text] : [];
  }
}

/** What a technician would ask for, in the API's own terms. */
function AlertTechnicalities({ alert }: { alert: Alert }): ReactElement {
  const { t } = useLingui();
  const issues = parseIssues(alert.issues);
  const { device_id, alert_type, timestamp, value, threshold, resolved_reason, error_details } =
    alert;
  const fields = {
    device_id,
    alert_type,
    timestamp,
    value,
    threshold,
    resolved_reason,
    error_details,
  };
  const lines = Object.entries(fields).flatMap(([name, field]) =>
    field === null ? [] : `${name}: ${field}`,
  );
  return (
    <>
      {issues.length > 0 && (
        <ul className="sensor-alert-issues" aria-label={t`Sensor issues`}>
          {issues.map((issue) => (
            <li key={issue} dir="ltr">
              {issue}
            </li>
          ))}
        </ul>
      )}
      <details className="sensor-alert-details">
        <summary>{t`Technical details`}</summary>
        <pre dir="ltr">{lines.join('\n')}</pre>
      </details>
    </>
  );
}

interface SensorAlertProps {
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
