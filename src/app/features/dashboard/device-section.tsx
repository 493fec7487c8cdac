import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { LatestReading } from '../../../domain/api/summary';
import { DeviceCard } from '../../../widgets/device-card/device-card';
import { devicePath } from '../../base/paths';
import { DeviceActions } from '../devices/device-actions';
import { Recommendations } from './recommendations';
import { sectionId } from './show-device';

export interface DeviceSectionProps {
  device: LatestReading;
}

export function DeviceSection({ device }: DeviceSectionProps): ReactElement {
  const [, navigate] = useLocation();
  return (
    <div id={sectionId(device.device_id)} className="dashboard-device" tabIndex={-1}>
      <DeviceCard deviceId={device.id} onSelect={() => navigate(devicePath(device.device_id))}>
        <div className="dashboard-device-footer">
          <Recommendations device={device} />
          <DeviceActions deviceId={device.id} />
        </div>
      </DeviceCard>
    </div>
  );
}
