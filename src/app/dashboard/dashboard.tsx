import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { ConnectionNotice } from '../../ui/connection-notice';
import { useFarmStore } from '../../ui/farm-context';
import { SimulatedBadge } from '../../ui/simulated-badge';
import { Spinner } from '../../ui/spinner';
import { AlertList } from '../../widgets/alert-list/alert-list';
import { DeviceCard } from '../../widgets/device-card/device-card';
import { Page } from '../shell/page';
import { LoadFailure, NoDevices } from './dashboard-states';
import { DeviceCounts } from './device-counts';
import { RefreshButton } from './refresh-button';
import { SystemOverview } from './system-overview';
import './dashboard.css';

const sectionId = (deviceId: string): string => `device-${encodeURIComponent(deviceId)}`;

function showDevice(deviceId: string | null): void {
  const section = deviceId === null ? null : document.getElementById(sectionId(deviceId));
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

function Houses({ summary }: { summary: Summary }): ReactElement {
  return (
    <>
      <div className="dashboard-top">
        <AlertList onSelect={(alert) => showDevice(alert.device_id)} />
        <SystemOverview summary={summary} />
      </div>
      {summary.latest_readings.map(({ id, device_id }) => (
        <div key={id} id={sectionId(device_id)} className="dashboard-device" tabIndex={-1}>
          <DeviceCard deviceId={id} />
        </div>
      ))}
    </>
  );
}

export function Dashboard(): ReactElement {
  const { t } = useLingui();
  const { data: summary, error } = useFarmStore().summary.value;
  const title = t`Farm Dashboard`;
  if (!summary)
    return <Page title={title}>{error ? <LoadFailure error={error} /> : <Spinner />}</Page>;

  const hasDevices = summary.latest_readings.length > 0;
  return (
    <Page
      title={title}
      details={
        <>
          <bdi>{summary.farm.name}</bdi>
          <SimulatedBadge />
          {hasDevices && <DeviceCounts summary={summary} />}
        </>
      }
      actions={hasDevices && <RefreshButton label={t`Refresh`} />}
    >
      <div className="dashboard-notice">
        <ConnectionNotice />
      </div>
      {hasDevices ? <Houses summary={summary} /> : <NoDevices />}
    </Page>
  );
}
