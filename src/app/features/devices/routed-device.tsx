import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import type { LatestReading } from '../../../domain/api/summary';
import { Card } from '../../../ui/card';
import { SummaryPending } from '../../../ui/connection-state';
import { useFarmStore } from '../../../ui/farm-context';
import { DeviceNotFound } from '../../../widgets/device-card/device-not-found';
import { findDevice } from '../../../widgets/device-card/find-device';
import { deviceIdIn } from '../../base/paths';
import { Page } from '../../kit/page/page';

interface RoutedDeviceProps {
  screen: (props: { device: LatestReading }) => ReactElement;
}

/** Shows a screen for the device that the address names, or why there is none. */
export function RoutedDevice({ screen: Screen }: RoutedDeviceProps): ReactElement {
  const { t } = useLingui();
  const deviceId = deviceIdIn(usePathname());
  const summary = useFarmStore().summary.value.data;
  const device = summary && findDevice(summary, deviceId);
  if (device) return <Screen key={device.id} device={device} />;

  const all = <Link href="/devices" className="button button-secondary">{t`All devices`}</Link>;
  return (
    <Page title={t`Device`} actions={all}>
      <Card>{summary ? <DeviceNotFound deviceId={deviceId} /> : <SummaryPending />}</Card>
    </Page>
  );
}
