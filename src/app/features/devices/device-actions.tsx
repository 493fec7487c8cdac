import { useLingui } from '@lingui/react/macro';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { showDevice } from '../../../domain/condition/shown-house';
import { useFarmStore } from '../../../ui/farm-context';
import { findDevice } from '../../../widgets/device-card/find-device';
import { shownMetrics } from '../../../widgets/device-card/shown-metrics';
import { useMay } from '../../base/access';
import { deviceSettingsPath } from '../../base/paths';
import { CommandButton } from './commands';
import './device-actions.css';

interface DeviceActionsProps {
  /** The device's UUID or its `device_id`. */
  deviceId: string;
}

/** Settings, Restart and Reset CO2 sensor. */
export function DeviceActions({ deviceId }: DeviceActionsProps): ReactElement | null {
  const { t } = useLingui();
  const summary = useFarmStore().summary.value.data;
  const device = summary && findDevice(summary, deviceId);
  const mayManage = useMay('manage');
  if (!device || !mayManage) return null;
  return (
    <div className="device-actions">
      <Link href={deviceSettingsPath(device.device_id)} className="button button-secondary">
        <SlidersHorizontal />
        {t`Settings`}
      </Link>
      <CommandButton device={device} type="restart" />
      {shownMetrics(showDevice(summary, device)).includes('co2') && (
        <CommandButton device={device} type="reset-scd41" />
      )}
    </div>
  );
}
