import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { SEVERITIES } from '../domain/alarms/kinds';
import { shownAlarms } from '../domain/alarms/shown-alarms';
import type { Alert } from '../domain/api/alerts';
import type { Summary } from '../domain/api/summary';
import { SECOND_MS } from '../domain/time';
import { alarmAdvice, alarmTitle } from '../i18n/alarm-text';
import { SEVERITY_TONES } from '../ui/tone';
import { AlertDetail } from '../widgets/alert-list/alert-detail';
import { NoAlarms } from '../widgets/alert-list/no-alarms';
import { usePages } from './use-pages';
import './status-strip.css';

const ALARMS_AT_ONCE = 3;
const PAGE_MS = 7 * SECOND_MS;

export interface StatusStripProps {
  summary: Summary;
}

interface StripAlarmProps extends StatusStripProps {
  alarm: Alert;
  withAdvice: boolean;
}

function StripAlarm({ alarm, summary, withAdvice }: StripAlarmProps): ReactElement {
  const { i18n } = useLingui();
  const device = summary.latest_readings.find(({ device_id }) => device_id === alarm.device_id);
  return (
    <li className="status-strip-alarm" data-alert={alarm.alert_type}>
      <div className="status-strip-title">
        {alarm.device_name && <bdi>{alarm.device_name}</bdi>}{' '}
        <strong>{alarmTitle(i18n, alarm)}</strong>
      </div>
      <div className="status-strip-detail">
        <AlertDetail alert={alarm} device={device} /> {withAdvice && alarmAdvice(i18n, alarm)}
      </div>
    </li>
  );
}

/** The open alarms, a few at a time; with none, what can be said of the farm. */
export function StatusStrip({ summary }: StatusStripProps): ReactElement {
  const { t } = useLingui();
  const alarms = shownAlarms(summary.alarms);
  const { shown } = usePages(alarms, ALARMS_AT_ONCE, PAGE_MS);
  const gravest = SEVERITIES.find((grade) => alarms.some(({ severity }) => severity === grade));
  if (!gravest) {
    return (
      <footer className="status-strip">
        <NoAlarms devices={summary.latest_readings} />
      </footer>
    );
  }

  const count = alarms.length;
  return (
    <footer className="status-strip status-strip-alarms" data-tone={SEVERITY_TONES[gravest]}>
      <div className="status-strip-count" role="status">
        <TriangleAlert />
        {t({ message: plural(count, { one: '# alarm', other: '# alarms' }) })}
      </div>
      <ul className="status-strip-list">
        {shown.map((alarm) => (
          <StripAlarm key={alarm.id} alarm={alarm} summary={summary} withAdvice={count === 1} />
        ))}
      </ul>
    </footer>
  );
}
