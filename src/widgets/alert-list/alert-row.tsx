import { useLingui } from '@lingui/react/macro';
import { WifiOff } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Alert } from '../../domain/api/alerts';
import { type AlarmKind, alarmCategory } from '../../domain/codes/alarm-kinds';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { alarmAdvice } from '../../i18n/alarm-text';
import { Age } from '../../ui/age';
import { SEVERITY_TONES } from '../../ui/tone';
import { AlarmAnswer, AlarmHeadline, AlertDetail } from './alert-parts';
import { SEVERITY_ICONS, SEVERITY_WORDS } from './severity-look';
import './alert-row.css';

interface AlertRowProps {
  alert: Alert;
  house: ShownHouse | undefined;
  onSelect?: (alert: Alert) => void;
  children?: ReactNode;
}

/** A humidity of 5 % calls for a look at the sensor, not for misting. */
function kindToAdviseOn({ alert_type: kind }: Alert, house: ShownHouse | undefined): AlarmKind {
  const isDoubted = kind === 'humidity_low' && house?.faults.humidity === 'SUSPICIOUS';
  return isDoubted ? 'sensor_malfunction' : kind;
}

export function AlertRow({ alert, house, onSelect, children }: AlertRowProps): ReactElement {
  const { i18n } = useLingui();
  const isConnection = alarmCategory(alert.alert_type) === 'connection';
  const Icon = isConnection ? WifiOff : SEVERITY_ICONS[alert.severity];
  const title = <AlarmHeadline alarm={alert} />;

  return (
    <li
      className="alert-row"
      part={`alert alert-${alert.severity}`}
      data-alert={alert.alert_type}
      data-tone={SEVERITY_TONES[alert.severity]}
    >
      <Icon />
      <div className="alert-row-body">
        <div className="alert-row-header">
          {onSelect ? (
            <button type="button" className="alert-row-title" onClick={() => onSelect(alert)}>
              {title}
            </button>
          ) : (
            <span className="alert-row-title">{title}</span>
          )}
          <span className="alert-row-when">
            <span className="alert-row-severity">{i18n._(SEVERITY_WORDS[alert.severity])}</span>
            {' · '}
            <Age since={alert.timestamp} />
          </span>
        </div>
        <p className="alert-row-text">
          <AlertDetail alert={alert} house={house} />{' '}
          <span className="alert-row-advice">
            {alarmAdvice(i18n, { ...alert, alert_type: kindToAdviseOn(alert, house) })}
          </span>
        </p>
        <AlarmAnswer alarm={alert} />
        {children}
      </div>
    </li>
  );
}
