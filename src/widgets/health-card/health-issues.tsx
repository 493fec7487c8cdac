import { useLingui } from '@lingui/react/macro';
import { Check, Hourglass } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DeviceHealth, SensorIssue } from '../../domain/api/health';
import { Notice } from '../../ui/notice';
import { SEVERITY_TONES } from '../../ui/tone';
import { SEVERITY_ICONS, SEVERITY_WORDS } from '../alert-list/severity-look';
import { OfflineNotice } from '../device-card/offline-notice';
import { issueHint, issueTitle } from './issue-text';

export interface HealthIssuesProps {
  health: DeviceHealth;
}

function IssueRow({ issue }: { issue: SensorIssue }): ReactElement {
  const { t, i18n } = useLingui();
  const Icon = SEVERITY_ICONS[issue.severity];
  return (
    <li
      className="health-issue"
      part="issue"
      data-sensor={issue.sensor}
      data-issue={issue.status}
      data-tone={SEVERITY_TONES[issue.severity]}
    >
      <Icon />
      <div>
        <strong>{issueTitle(i18n, issue)}</strong>
        <p>{issueHint(i18n, issue)}</p>
        <p className="health-issue-facts">
          <span className="health-issue-severity">{i18n._(SEVERITY_WORDS[issue.severity])}</span>
          {issue.current === false && ` · ${t`Seen earlier`}`}
          {' · '}
          <bdi dir="ltr">{`${issue.sensor} ${issue.status}`}</bdi>
        </p>
      </div>
    </li>
  );
}

/** What is wrong and what to do. A silent device is one problem, not one for each sensor. */
export function HealthIssues({ health }: HealthIssuesProps): ReactElement {
  const { t } = useLingui();
  const { connection, health_status: status } = health;
  const isOffline = connection === 'offline';
  const issues = health.issues.filter((issue) => !isOffline || issue.status !== 'NO_DATA');
  const isSound = connection === 'online' && status !== 'unknown' && issues.length === 0;
  return (
    <>
      {isOffline && <OfflineNotice>{t`Check its power and its network.`}</OfflineNotice>}
      {connection === 'waiting' && (
        <p className="health-card-note">
          <Hourglass /> {t`Waiting for first reading`}
        </p>
      )}
      {isSound && status === 'excellent' && (
        <p className="health-card-note">
          <Check /> {t`No sensor issues`}
        </p>
      )}
      {isSound && status !== 'excellent' && (
        <Notice tone="unknown" role="note" title={t`Some readings were lost.`}>
          {t`Check its power and its network.`}
        </Notice>
      )}
      {issues.length > 0 && (
        <ul className="health-issues" part="issues" aria-label={t`Sensor issues`}>
          {issues.map((issue) => (
            <IssueRow key={`${issue.sensor} ${issue.status}`} issue={issue} />
          ))}
        </ul>
      )}
    </>
  );
}
