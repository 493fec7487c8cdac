import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import {
  Check,
  CheckCheck,
  CircleAlert,
  CircleQuestionMark,
  CloudOff,
  type LucideIcon,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { DeviceHealth } from '../../domain/api/health';
import type { HealthStatus } from '../../domain/codes/health-score';
import { deviceName } from '../../i18n/device-name';
import { readErrorText } from '../../i18n/problem-text';
import { Age } from '../../ui/age';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { SummaryPending } from '../../ui/connection-state';
import { useFarmStore } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { Quantity } from '../../ui/quantity';
import { Spinner } from '../../ui/spinner';
import { StateMessage } from '../../ui/state-message';
import type { Tone } from '../../ui/tone';
import { DeviceNotFound } from '../device-card/device-not-found';
import { findDevice } from '../device-card/find-device';
import { QuietNotice } from '../device-card/silence-notices';
import { HealthIssues } from './health-issues';
import { useHealth } from './use-health';
import './health-card.css';

interface HealthLook {
  word: MessageDescriptor;
  icon: LucideIcon;
  tone: Tone;
}

/** The style sheet gives good and poor their own shades of these tones. */
const HEALTH_LOOKS: Record<HealthStatus, HealthLook> = {
  excellent: { word: msg`Excellent`, icon: CheckCheck, tone: 'ok' },
  good: { word: msg`Good`, icon: Check, tone: 'ok' },
  fair: { word: msg`Fair`, icon: TriangleAlert, tone: 'warn' },
  poor: { word: msg`Poor`, icon: CircleAlert, tone: 'high' },
  critical: { word: msg`Critical`, icon: OctagonAlert, tone: 'high' },
  unknown: { word: msg`Unknown`, icon: CircleQuestionMark, tone: 'unknown' },
};

interface HealthScoreProps {
  score: number | null;
}

/** A dial. Its circle is 100 long, so the score is the length of the arc. */
function HealthScore({ score }: HealthScoreProps): ReactElement {
  const { t } = useLingui();
  return (
    <div className="health-score" part="score">
      <svg viewBox="0 0 36 36" aria-hidden="true">
        <circle className="health-score-track" cx="18" cy="18" r="16" />
        {Boolean(score) && (
          <circle cx="18" cy="18" r="16" pathLength="100" strokeDasharray={`${score} 100`} />
        )}
      </svg>
      <span className="visually-hidden">{t`Health Score`}</span>
      <span className="health-score-value">
        {score === null ? '—' : <Quantity display value={String(score)} unit="%" />}
      </span>
    </div>
  );
}

interface HealthCardProps {
  /** The device's UUID or its `device_id`. */
  deviceId: string;
  /** In place of the device's name. */
  title?: ReactNode;
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function HealthFacts({ health }: { health: DeviceHealth }): ReactElement {
  const { t } = useLingui();
  const { last_reading: lastReading, received_percent: received } = health;
  return (
    <dl className="health-facts" part="facts">
      <Fact label={t`Location`}>
        <bdi>{health.location || t`Not specified`}</bdi>
      </Fact>
      <Fact label={t`Last Reading`}>{lastReading ? <Age since={lastReading} /> : t`No data`}</Fact>
      {typeof received === 'number' && (
        <Fact label={t`Received (24h)`}>
          <Quantity value={String(received)} unit="%" />
        </Fact>
      )}
      <Fact label={t`Unresolved Alerts`}>{health.unresolved_alerts}</Fact>
    </dl>
  );
}

function NoRecord({ deviceId }: HealthCardProps): ReactElement {
  const { t, i18n } = useLingui();
  const summary = useFarmStore().summary.value.data;
  const { error } = useHealth();
  if (!summary) return <SummaryPending />;
  if (!findDevice(summary, deviceId)) return <DeviceNotFound deviceId={deviceId} />;
  if (!error) return <Spinner />;
  return (
    <StateMessage icon={CloudOff} title={t`Failed to fetch device health data`}>
      {readErrorText(i18n, error)}
    </StateMessage>
  );
}

/** How far one device's readings can be trusted, and what to do about its sensors. */
export function HealthCard({ deviceId, title }: HealthCardProps): ReactElement {
  const { t, i18n } = useLingui();
  const { data, isCurrent } = useHealth();
  const summary = useFarmStore().summary.value.data;
  const health = data?.find(({ id, device_id }) => id === deviceId || device_id === deviceId);
  if (!health || !summary) {
    return (
      <Card className="health-card" title={title}>
        <NoRecord deviceId={deviceId} />
      </Card>
    );
  }

  const name = deviceName(i18n, { ...health, device_name: health.name });
  const device = findDevice(summary, deviceId);
  const { word, icon, tone } = HEALTH_LOOKS[health.health_status];
  return (
    <Card
      className="health-card"
      aria-label={`${t`Sensor Health`}: ${name}`}
      data-health={health.health_status}
      data-tone={tone}
      title={title ?? <bdi>{name}</bdi>}
      aside={
        <Badge tone={tone} icon={icon}>
          {i18n._(word)}
        </Badge>
      }
    >
      <div className="health-card-body">
        <HealthScore score={health.latest_health_score} />
        <HealthFacts health={health} />
      </div>
      {!isCurrent && (
        <Notice tone="unknown" icon={CloudOff} role="note">
          {t`The server is not answering. This is the last known health.`}
        </Notice>
      )}
      {device?.mode === 'empty' && <QuietNotice subject={device} />}
      <HealthIssues health={health} />
    </Card>
  );
}
