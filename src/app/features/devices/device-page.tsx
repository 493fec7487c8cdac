import { useLingui } from '@lingui/react/macro';
import { Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Command, Device } from '../../../domain/api/devices';
import type { LatestReading } from '../../../domain/api/summary';
import { showDevice } from '../../../domain/condition/shown-house';
import { deviceName } from '../../../i18n/device-name';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { SimulatedBadge } from '../../../ui/status-badges';
import { AlertList } from '../../../widgets/alert-list/alert-list';
import { DeviceCard } from '../../../widgets/device-card/device-card';
import { shownMetrics } from '../../../widgets/device-card/shown-metrics';
import { HealthCard } from '../../../widgets/health-card/health-card';
import { Only, useMay } from '../../base/access';
import { exactDuration } from '../../kit/fields/exact-duration';
import { DeviceFacts, Fact, UnitFacts } from '../../kit/page/device-facts';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { lazySection } from '../../kit/page/screen-boundary';
import { AlarmActions } from '../alarms/alarm-actions';
import { PageChart } from '../charts/page-chart';
import { FlockSection } from '../flocks/flock-section';
import { COMMAND_LOOKS, CommandBadge, useCommands } from './commands';
import { DeviceActions } from './device-actions';
import { DeviceDialog } from './device-dialog';
import { HouseLink } from './house-link';
import { ReplaceButton } from './replace-unit';
import { RoutedDevice } from './routed-device';
import { useDevices } from './use-devices';
import './device-page.css';

function CommandList({ commands }: { commands: readonly Command[] }): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  if (commands.length === 0) return <p className="commands-none">{t`No commands sent yet.`}</p>;
  return (
    <ul className="commands">
      {commands.map((command) => (
        <li key={command.id}>
          <div>
            {i18n._(COMMAND_LOOKS[command.type].label)}
            <time dateTime={command.queued_at}>
              {formats.dateTime(Date.parse(command.queued_at))}
            </time>
          </div>
          <CommandBadge command={command} />
        </li>
      ))}
    </ul>
  );
}

function CommandsSection({ deviceId }: { deviceId: string }): ReactElement {
  const { t } = useLingui();
  const resource = useCommands(deviceId);
  const title = t`Commands`;
  return (
    <Card
      aria-label={title}
      title={title}
      subtitle={t`The device takes a command with its next reading. One that is not taken within 10 minutes expires.`}
    >
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {({ commands }) => <CommandList commands={commands} />}
      </Loaded>
    </Card>
  );
}

interface DetailsSectionProps {
  device: Device;
  latest: LatestReading;
}

function DetailsSection({ device, latest }: DetailsSectionProps): ReactElement {
  const { t, i18n } = useLingui();
  const [isEditing, setEditing] = useState(false);
  const { offlineAfterSeconds, alarmDelaySeconds } = latest.settings;
  const silence = exactDuration(i18n, latest.window_seconds);
  const title = t`Details`;
  return (
    <Card
      aria-label={title}
      title={title}
      aside={
        <Only may="manage">
          <Button icon={Pencil} onClick={() => setEditing(true)}>{t`Edit`}</Button>
          <Only may="connect-devices">
            <ReplaceButton device={latest} />
          </Only>
        </Only>
      }
    >
      <DeviceFacts device={device}>
        <Fact label={t`Offline window`}>
          {offlineAfterSeconds === null ? t`${silence} (automatic)` : silence}
        </Fact>
        <Fact label={t`Alarm delay`}>
          {alarmDelaySeconds > 0 ? exactDuration(i18n, alarmDelaySeconds) : t`No delay`}
        </Fact>
        <UnitFacts device={latest} />
      </DeviceFacts>
      {isEditing && <DeviceDialog device={device} onClose={() => setEditing(false)} />}
    </Card>
  );
}

const ConnectSection = lazySection(
  async () => (await import('./connect/connect-section')).ConnectSection,
);
const ImportPanel = lazySection(async () => (await import('../import/import-panel')).ImportPanel);

function DeviceSections({ device: latest }: { device: LatestReading }): ReactElement {
  const { t, i18n } = useLingui();
  const { id } = latest;
  const canConnect = useMay('connect-devices');
  const devices = useDevices();
  const summary = useFarmStore().summary.value.data;
  const metrics = summary ? shownMetrics(showDevice(summary, latest)) : [];
  const device = devices.data?.find((each) => each.id === id);
  // Decided once, so that a new key does not vanish when the first reading comes.
  const [isNew] = useState(latest.connection === 'waiting');
  const connectSection = canConnect && device && (
    <Only may="manage">
      <ConnectSection device={device} isNew={isNew} />
    </Only>
  );

  return (
    <Page
      title={deviceName(i18n, latest)}
      details={
        <>
          <HouseLink houseId={latest.house_id} />
          <SimulatedBadge />
        </>
      }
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
        {metrics.map((metric) => (
          <PageChart key={metric} sensor={metric} deviceId={id} />
        ))}
      </div>
      <div className="device-page-pair">
        <Loaded resource={devices} failureTitle={t`Failed to fetch devices`}>
          {() => device && <DetailsSection device={device} latest={latest} />}
        </Loaded>
        {canConnect && <CommandsSection deviceId={id} />}
      </div>
      {!isNew && connectSection}
      <Only may="manage">{canConnect && <ImportPanel deviceId={id} />}</Only>
    </Page>
  );
}

export function DevicePage(): ReactElement {
  return <RoutedDevice screen={DeviceSections} />;
}
