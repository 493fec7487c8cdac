import { useLingui } from '@lingui/react/macro';
import { Bird, ThermometerSun } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { connectionOf } from '../../domain/condition/farm-condition';
import type { HeatIndex } from '../../domain/flocks/heat-index';
import { isQuiet } from '../../domain/flocks/modes';
import { deviceName } from '../../i18n/device-name';
import { flockDayText } from '../../i18n/flock-text';
import { formatFixed } from '../../i18n/numbers';
import { Age } from '../../ui/age';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { SummaryPending } from '../../ui/connection-state';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { ConnectionBadge } from './connection-badge';
import { DeviceNotFound } from './device-not-found';
import { findDevice } from './find-device';
import { MetricTile } from './metric-tile';
import { OfflineNotice, QuietNotice } from './silence-notices';
import './device-card.css';

const BAND_TONES = { none: 'unknown', moderate: 'warn', severe: 'high' } as const;

function HeatIndexBadge({ value, band }: HeatIndex): ReactElement {
  const { t } = useLingui();
  const bands = {
    none: t`no heat stress`,
    moderate: t`moderate heat stress`,
    severe: t`severe heat stress`,
  };
  const index = formatFixed(value, 1);
  return (
    <Badge
      tone={BAND_TONES[band]}
      variant={band === 'none' ? 'quiet' : 'soft'}
      icon={ThermometerSun}
    >
      {t`Heat index ${index}`}: {bands[band]}
    </Badge>
  );
}

/** The flock's age and target and, once the birds are old enough for it, the heat index. */
function FlockLine({ device }: { device: LatestReading }): ReactElement | null {
  const { i18n } = useLingui();
  if (!device.flock) return null;
  return (
    <div className="flock-line" part="flock">
      <span className="flock-line-day">
        <Bird /> {flockDayText(i18n, device.flock)}
      </span>
      {device.heat_index && <HeatIndexBadge {...device.heat_index} />}
    </div>
  );
}

interface DeviceCardProps {
  /** The device's UUID or its `device_id`. */
  deviceId: string;
  /** Makes the name a button. */
  onSelect?: (device: LatestReading) => void;

  /** Shown under the values. */
  children?: ReactNode;
}

type DeviceProps = Pick<DeviceCardProps, 'onSelect'> & { device: LatestReading };

function DeviceName({ device, onSelect }: DeviceProps): ReactElement {
  const { i18n } = useLingui();
  const name = <bdi>{deviceName(i18n, device)}</bdi>;
  if (!onSelect) return name;
  return (
    <button type="button" className="device-card-select" onClick={() => onSelect(device)}>
      {name}
    </button>
  );
}

function DeviceFacts({ device }: DeviceProps): ReactElement {
  const formats = useFormats();
  const { timestamp } = device;
  return (
    <div className="device-card-facts" part="facts">
      <span>
        <bdi>{device.device_id}</bdi>
      </span>
      {device.location && (
        <span>
          <bdi>{device.location}</bdi>
        </span>
      )}
      {timestamp && <time dateTime={timestamp}>{formats.dateTime(Date.parse(timestamp))}</time>}
    </div>
  );
}

/** In pairs, so that the four wrap as 4, 2 + 2 or a column, and never as 3 + 1. */
function Tiles({ device }: DeviceProps): ReactElement {
  return (
    <div className="device-card-tiles" part="tiles">
      <div className="device-card-pair">
        <MetricTile device={device} metric="temperature" />
        <MetricTile device={device} metric="humidity" />
      </div>
      <div className="device-card-pair">
        <MetricTile device={device} metric="co2" />
        <MetricTile device={device} metric="ammonia" />
      </div>
    </div>
  );
}

/** One house: its device's connection and its four current values. */
export function DeviceCard(props: DeviceCardProps): ReactElement {
  const { deviceId, onSelect, children } = props;
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const summary = store.summary.value.data;
  const device = summary && findDevice(summary, deviceId);

  if (!device) {
    const notFound = <DeviceNotFound deviceId={deviceId} />;
    return <Card>{summary ? notFound : <SummaryPending />}</Card>;
  }

  const isOffline = store.link.value === 'live' && connectionOf(device) === 'offline';
  return (
    <Card
      aria-label={deviceName(i18n, device)}
      title={<DeviceName device={device} onSelect={onSelect} />}
      subtitle={<DeviceFacts device={device} />}
      aside={
        <>
          <ConnectionBadge device={device} />
          {device.timestamp && (
            <span className="device-card-activity" part="activity">
              {t`Last Activity:`} <Age since={device.timestamp} />
            </span>
          )}
        </>
      }
    >
      {isQuiet(device) && <QuietNotice device={device} />}
      {isOffline && !isQuiet(device) && (
        <OfflineNotice>{t`The air in this house is not being watched.`}</OfflineNotice>
      )}
      <FlockLine device={device} />
      <Tiles device={device} />
      {children}
    </Card>
  );
}
