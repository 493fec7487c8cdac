import { useLingui } from '@lingui/react/macro';
import { Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Device } from '../../../domain/api/devices';
import type { LatestReading } from '../../../domain/api/summary';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { Only } from '../../base/may';
import { exactDuration } from '../../kit/fields/exact-duration';
import { DeviceFacts, Fact } from '../../kit/page/device-facts';
import { DeviceDialog } from './device-dialog';

export interface DetailsSectionProps {
  device: Device;
  latest: LatestReading;
}

export function DetailsSection({ device, latest }: DetailsSectionProps): ReactElement {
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
      </DeviceFacts>
      {isEditing && <DeviceDialog device={device} onClose={() => setEditing(false)} />}
    </Card>
  );
}
