import { useLingui } from '@lingui/react/macro';
import { type ReactElement, Suspense } from 'react';
import type { Summary } from '../../../domain/api/summary';
import { useFarmStore } from '../../../ui/farm-context';
import { lazyPart } from '../../../ui/lazy-part';
import { SimulatedBadge } from '../../../ui/simulated-badge';
import { Spinner } from '../../../ui/spinner';
import { AlertList } from '../../../widgets/alert-list/alert-list';
import { Page } from '../../kit/page/page';
import { RefreshButton } from '../../kit/page/refresh-button';
import { AlarmActions } from '../alarms/alarm-actions';
import { ReachWarning } from '../alarms/reach-warning';
import { isFirstRun } from '../first-run/is-first-run';
import { DeviceCounts } from './device-counts';
import { DeviceSection } from './device-section';
import { HouseGrid } from './house-grid';
import { LoadFailure } from './load-failure';
import { NoData } from './no-data';
import { showDevice } from './show-device';
import { SystemOverview } from './system-overview';
import { WaitingUsers } from './waiting-users';
import './dashboard.css';

const FirstRunChecklist = lazyPart(
  async () => (await import('../first-run/first-run-checklist')).FirstRunChecklist,
);

/** With more houses than this, the grid's cells shrink and it takes a column to itself. */
const MAX_ROOMY_HOUSES = 12;

function farmSize(houses: number): 'one' | 'few' | 'many' {
  if (houses === 1) return 'one';
  return houses > MAX_ROOMY_HOUSES ? 'many' : 'few';
}

function Houses({ summary }: { summary: Summary }): ReactElement {
  const devices = summary.latest_readings;
  return (
    <>
      <div className="dashboard-top" data-houses={farmSize(devices.length)}>
        <AlertList actions={AlarmActions} onSelect={(alert) => showDevice(alert.device_id)} />
        {devices.length > 1 && <HouseGrid summary={summary} />}
        <SystemOverview summary={summary} />
      </div>
      {devices.map((device) => (
        <DeviceSection key={device.id} device={device} />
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
  const canAlarm = summary.latest_readings.some(({ connection }) => connection !== 'waiting');
  return (
    <Page
      title={title}
      details={
        <>
          {summary.farm.name && <bdi>{summary.farm.name}</bdi>}
          <SimulatedBadge />
          {hasDevices && <DeviceCounts summary={summary} />}
        </>
      }
      actions={<RefreshButton label={t`Refresh`} />}
    >
      <WaitingUsers />
      <Suspense fallback={<Spinner />}>
        {isFirstRun(summary.latest_readings) && <FirstRunChecklist />}
      </Suspense>
      {canAlarm && <ReachWarning />}
      {hasDevices ? <Houses summary={summary} /> : <NoData />}
    </Page>
  );
}
