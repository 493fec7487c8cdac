import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Check, Hourglass } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DeviceHealth, SensorIssue } from '../../domain/api/health';
import type { IssueCode } from '../../domain/metrics/faults';
import { ALL_METRICS, type AnyMetric, SENSOR_CODES } from '../../domain/metrics/metrics';
import { isolateName } from '../../i18n/isolate';
import { issueText, metricLabel } from '../../i18n/metric-text';
import { Notice } from '../../ui/notice';
import { SEVERITY_TONES } from '../../ui/tone';
import { SEVERITY_ICONS, SEVERITY_WORDS } from '../alert-list/severity-look';
import { OfflineNotice } from '../device-card/silence-notices';

type Issue = Pick<SensorIssue, 'sensor' | 'status' | 'labels'>;

const HINTS: Record<IssueCode, MessageDescriptor> = {
  FAIL: msg`Check its cable and plug, then restart the device. If it still fails, replace it.`,
  OUT_OF_RANGE: msg`It sends values that it cannot measure. Look for a wet or damaged cable.`,
  SUSPICIOUS: msg`Compare it with a hand meter, and clean or replace it if they differ.`,
  NO_DATA: msg`It has gone quiet while the other sensors report. Check its cable. If it was removed, mark it as not fitted.`,
  NOT_DETECTED: msg`The device cannot find it. Plug it in again and restart the device.`,
  READ_ERROR: msg`Its answers arrive garbled. Keep its cable short, dry and away from motors.`,
};

const SUSPICION_HINTS: Partial<Record<AnyMetric, MessageDescriptor>> = {
  temperature: msg`It has not moved for hours. Hold the probe in your hand: if the value does not rise, restart the device or replace the probe.`,
  humidity: msg`It is stuck, or drier than any house with birds. Clean the sensor and compare it with a hand meter.`,
  co2: msg`It is stuck, or reads below outdoor air, so the true level may be higher. Reset it, and have it calibrated in fresh air.`,
};

function metricOf(sensor: string): AnyMetric | undefined {
  return ALL_METRICS.find((metric) => SENSOR_CODES[metric] === sensor);
}

/** "Humidity (far end): sensor failed". A sensor known by its part number, such as SHT31, keeps that. */
function issueTitle(i18n: I18n, { sensor, status, labels }: Issue): string {
  const metric = metricOf(sensor);
  const isImplausible = status === 'SUSPICIOUS' && metric !== 'temperature';
  const fault = isImplausible ? i18n._(msg`suspicious readings`) : issueText(i18n, status);
  const probes = labels ? ` (${labels.map((label) => isolateName(i18n, label)).join(' · ')})` : '';
  return `${metric ? metricLabel(i18n, metric) : sensor}${probes}: ${fault}`;
}

/** What a farmer can do about it. */
function issueHint(i18n: I18n, { sensor, status }: Issue): string {
  const metric = metricOf(sensor);
  if (metric === 'co2' && status === 'FAIL') {
    return i18n._(msg`Reset the CO2 sensor. If it still fails, check its cable or replace it.`);
  }
  return i18n._((status === 'SUSPICIOUS' && metric && SUSPICION_HINTS[metric]) || HINTS[status]);
}

interface HealthIssuesProps {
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
      {isOffline && health.latest_health_score !== null && (
        <OfflineNotice>{t`Check its power and its network.`}</OfflineNotice>
      )}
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
