import { useLingui } from '@lingui/react/macro';
import type { ReactElement, ReactNode } from 'react';
import type { LatestReading } from '../../domain/api/summary';
import { connectionOf } from '../../domain/condition/farm-condition';
import { isQuiet } from '../../domain/flocks/modes';
import { deviceName } from '../../i18n/device-name';
import { Age } from '../../ui/age';
import { Card } from '../../ui/card';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { SummaryPending } from '../../ui/summary-pending';
import { ConnectionBadge } from './connection-badge';
import { DeviceNotFound } from './device-not-found';
import { findDevice } from './find-device';
import { FlockLine } from './flock-line';
import { MetricTile } from './metric-tile';
import { OfflineNotice } from './offline-notice';
import { QuietNotice } from './quiet-notice';
import './device-card.css';

export interface DeviceCardProps {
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
