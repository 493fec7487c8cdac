import { useLingui } from '@lingui/react/macro';
import { Cable, Pencil, Plus, RadioTower, SearchX, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Device } from '../../../domain/api/devices';
import { foldText } from '../../../domain/text/search-text';
import { deviceName } from '../../../i18n/device-name';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { TextField } from '../../../ui/text-field';
import { ConnectionBadge } from '../../../widgets/device-card/connection-badge';
import { findDevice } from '../../../widgets/device-card/find-device';
import { Only, useMay } from '../../base/access';
import { devicePath } from '../../base/paths';
import { useAnnounce } from '../../kit/actions/use-action';
import { ConfirmDialog } from '../../kit/dialogs/dialog';
import { DeviceFacts, UnitFacts } from '../../kit/page/device-facts';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { DeviceDialog } from './device-dialog';
import { HouseLink } from './house-link';
import { useDevices } from './use-devices';
import './devices-page.css';

function DeleteDialog({ device, onClose }: { device: Device; onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const { client, summary } = useFarmStore();
  const announce = useAnnounce();
  const isShared = summary.value.data?.houses.some(
    ({ id, devices }) => id === device.house_id && devices.length > 1,
  );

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
        <p>
          {isShared
            ? t`Its sensors will no longer be watched, and its key stops working. The house's other devices go on.`
            : t`Its house will no longer be watched, and its key stops working. Its readings come back if you add the same serial again.`}
        </p>
      </Only>
    </ConfirmDialog>
  );
}

/** A device as a thing that the farm owns. `DeviceCard` shows its values. */
function OwnedDeviceCard(props: { device: Device; isInGroup: boolean }): ReactElement {
  const { device, isInGroup } = props;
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
      headingLevel={isInGroup ? 3 : undefined}
      aria-label={name}
      title={
        <Link href={page}>
          <bdi>{name}</bdi>
        </Link>
      }
      subtitle={<HouseLink houseId={device.house_id} />}
    >
      <div className="owned-device-row">
        <Badge tone={device.is_active ? 'accent' : 'unknown'}>
          {device.is_active ? t`Active` : t`Inactive`}
        </Badge>
        {latest && <ConnectionBadge subject={latest} />}
      </div>
      <DeviceFacts device={device}>{latest && <UnitFacts device={latest} />}</DeviceFacts>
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

/** By name, id, serial, model or location, however its letters and digits are typed. */
export function searchDevices(devices: readonly Device[], search: string): Device[] {
  const wanted = foldText(search);
  return devices.filter(({ name, device_id, device_serial, device_model, location }) =>
    [name, device_id, device_serial, device_model, location].some((text) =>
      foldText(text ?? '').includes(wanted),
    ),
  );
}

function DeviceGrid({ devices }: { devices: readonly Device[] }): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useState('');
  const found = searchDevices(devices, search);
  const houses = useFarmStore().summary.value.data?.houses ?? [];
  const shared = houses.filter((house) => house.devices.length > 1);
  const alone = found.filter(({ house_id }) => !shared.some(({ id }) => id === house_id));
  const groups = [
    { id: '', name: '', members: alone },
    ...shared.map((house) => ({
      ...house,
      members: found.filter(({ house_id }) => house_id === house.id),
    })),
  ].filter(({ members }) => members.length > 0);
  return (
    <>
      <TextField
        className="devices-search"
        type="search"
        label={t`Search by name, serial or model`}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {found.length === 0 && (
        <Card>
          <StateMessage icon={SearchX} title={t`No device matches your search.`} />
        </Card>
      )}
      {groups.map(({ id, name, members }) => (
        <div key={id} className="devices-grid">
          {name && (
            <h2 className="devices-house">
              <bdi>{name}</bdi>
            </h2>
          )}
          {members.map((device) => (
            <OwnedDeviceCard key={device.id} device={device} isInGroup={name !== ''} />
          ))}
        </div>
      ))}
    </>
  );
}

function NoDevices({ onAdd }: { onAdd: () => void }): ReactElement {
  const { t } = useLingui();
  const add = (
    <Only may="manage">
      <Button variant="primary" icon={Plus} onClick={onAdd}>{t`Add Your First Device`}</Button>
    </Only>
  );
  return (
    <Card>
      <StateMessage icon={RadioTower} tone="accent" title={t`No Devices Found`} actions={add}>
        {t`Add a device by the serial on its label, and its house will be watched.`}
      </StateMessage>
    </Card>
  );
}

export function DevicesPage(): ReactElement {
  const { t } = useLingui();
  const devices = useDevices();
  const [isAdding, setAdding] = useState(false);
  const add = (): void => setAdding(true);

  return (
    <Page
      title={t`Devices`}
      details={<SimulatedBadge />}
      actions={
        <Only may="manage">
          <Button variant="primary" icon={Plus} onClick={add}>{t`Add New Device`}</Button>
        </Only>
      }
    >
      <Loaded resource={devices} failureTitle={t`Failed to fetch devices`}>
        {(list) => (list.length > 0 ? <DeviceGrid devices={list} /> : <NoDevices onAdd={add} />)}
      </Loaded>
      {isAdding && <DeviceDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
