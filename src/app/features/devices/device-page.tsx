import { useLingui } from '@lingui/react/macro';
import { type ReactElement, Suspense, useState } from 'react';
import type { LatestReading } from '../../../domain/api/summary';
import { METRICS } from '../../../domain/metrics/metrics';
import { deviceName } from '../../../i18n/device-name';
import { lazyPart } from '../../../ui/lazy-part';
import { Notice } from '../../../ui/notice';
import { SimulatedBadge } from '../../../ui/simulated-badge';
import { AlertList } from '../../../widgets/alert-list/alert-list';
import { Chart } from '../../../widgets/chart/chart';
import { DeviceCard } from '../../../widgets/device-card/device-card';
import { HealthCard } from '../../../widgets/health-card/health-card';
import { Only, useMay } from '../../base/may';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { AlarmActions } from '../alarms/alarm-actions';
import { FlockSection } from '../flocks/flock-section';
import { CommandsSection } from './commands-section';
import { DetailsSection } from './details-section';
import { DeviceActions } from './device-actions';
import { RoutedDevice } from './routed-device';
import { useDevices } from './use-devices';
import './device-page.css';

const ConnectSection = lazyPart(
  async () => (await import('./connect/connect-section')).ConnectSection,
);
const ImportPanel = lazyPart(async () => (await import('../import/import-panel')).ImportPanel);

function DeviceSections({ device: latest }: { device: LatestReading }): ReactElement {
  const { t, i18n } = useLingui();
  const { id } = latest;
  const canConnect = useMay('connect-devices');
  const devices = useDevices();
  const device = devices.data?.find((each) => each.id === id);
  // Decided once, so that a new key does not vanish when the first reading comes.
  const [isNew] = useState(latest.connection === 'waiting');
  const connectSection = canConnect && device && (
    <Only may="manage">
      <Suspense>
        <ConnectSection device={device} isNew={isNew} />
      </Suspense>
    </Only>
  );

  return (
    <Page
      title={deviceName(i18n, latest)}
      details={<SimulatedBadge />}
      actions={<DeviceActions deviceId={id} />}
    >
      {latest.too_slow && (
        <Notice tone="warn" role="note" title={t`This house reports too slowly to protect birds.`}>
          {t`Birds survive 20 to 30 minutes of still, hot air. Set its sensor to send the temperature at least every 10 minutes.`}
        </Notice>
      )}
      {isNew && connectSection}
      <DeviceCard deviceId={id} />
      <div className="device-page-pair">
        <AlertList deviceId={id} actions={AlarmActions} />
        <HealthCard deviceId={id} title={t`Sensor Health`} />
      </div>
      <Only may="keep-flocks">
        <div className="device-page-pair">
          <FlockSection device={latest} />
        </div>
      </Only>
      <div className="device-page-pair">
        {METRICS.map((metric) => (
          <Chart key={metric} sensor={metric} deviceId={id} />
        ))}
      </div>
      <div className="device-page-pair">
        <Loaded resource={devices} failureTitle={t`Failed to fetch devices`}>
          {() => device && <DetailsSection device={device} latest={latest} />}
        </Loaded>
        {canConnect && <CommandsSection deviceId={id} />}
      </div>
      {!isNew && connectSection}
      <Only may="manage">
        <Suspense>{canConnect && <ImportPanel deviceId={id} />}</Suspense>
      </Only>
    </Page>
  );
}

export function DevicePage(): ReactElement {
  return <RoutedDevice screen={DeviceSections} />;
}
