import { useLingui } from '@lingui/react/macro';
import { Cable, Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Device } from '../../../domain/api/devices';
import { deviceName } from '../../../i18n/device-name';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { ConnectionBadge } from '../../../widgets/device-card/connection-badge';
import { findDevice } from '../../../widgets/device-card/find-device';
import { Only, useMay } from '../../base/may';
import { devicePath } from '../../base/paths';
import { useAnnounce } from '../../kit/actions/use-announce';
import { ConfirmDialog } from '../../kit/dialogs/confirm-dialog';
import { DeviceFacts } from '../../kit/page/device-facts';
import { DeviceDialog } from './device-dialog';

function DeleteDialog({ device, onClose }: { device: Device; onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();

  async function remove(): Promise<void> {
    await client.request(devicePath(device.id), { method: 'DELETE' });
    announce(t`Device deleted successfully!`);
  }

  return (
    <ConfirmDialog
      title={t`Are you sure you want to delete this device?`}
      confirmLabel={t`Delete`}
      failureTitle={t`Failed to delete device`}
      onConfirm={remove}
      onClose={onClose}
    >
      <p>
        <strong>
          <bdi>{device.name}</bdi>
        </strong>
      </p>
      <Only may="restore-devices">
        <p>{t`Its house will no longer be watched, and its key stops working. Its readings come back if you add the same serial again.`}</p>
      </Only>
    </ConfirmDialog>
  );
}

/** A device as a thing that the farm owns. `DeviceCard` shows its values. */
export function OwnedDeviceCard({ device }: { device: Device }): ReactElement {
  const { t, i18n } = useLingui();
  const [dialog, setDialog] = useState<'edit' | 'delete' | null>(null);
  const summary = useFarmStore().summary.value.data;
  const latest = summary && findDevice(summary, device.device_id);
  const name = deviceName(i18n, { ...device, device_name: device.name });
  const page = devicePath(device.device_id);
  const mayConnect = useMay('connect-devices');
  const close = (): void => setDialog(null);

  return (
    <Card
      className="owned-device"
      aria-label={name}
      title={
        <Link href={page}>
          <bdi>{name}</bdi>
        </Link>
      }
    >
      <div className="owned-device-row">
        <Badge tone={device.is_active ? 'accent' : 'unknown'}>
          {device.is_active ? t`Active` : t`Inactive`}
        </Badge>
        {latest && <ConnectionBadge device={latest} />}
      </div>
      <DeviceFacts device={device} />
      <Only may="manage">
        <div className="owned-device-row owned-device-buttons">
          {mayConnect && latest?.connection === 'waiting' && (
            <Link href={page} className="button button-primary">
              <Cable />
              {t`Connect`}
            </Link>
          )}
          <Button icon={Pencil} onClick={() => setDialog('edit')}>{t`Edit`}</Button>
          <Button variant="quiet" icon={Trash2} onClick={() => setDialog('delete')}>
            {t`Delete`}
          </Button>
        </div>
      </Only>
      {dialog === 'edit' && <DeviceDialog device={device} onClose={close} />}
      {dialog === 'delete' && <DeleteDialog device={device} onClose={close} />}
    </Card>
  );
}
