import { useLingui } from '@lingui/react/macro';
import { Plus, RadioTower, SearchX } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Device } from '../../../domain/api/devices';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { SimulatedBadge } from '../../../ui/simulated-badge';
import { StateMessage } from '../../../ui/state-message';
import { TextField } from '../../../ui/text-field';
import { Only } from '../../base/may';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { DeviceDialog } from './device-dialog';
import { OwnedDeviceCard } from './owned-device-card';
import { searchDevices } from './search-devices';
import { useDevices } from './use-devices';
import './devices-page.css';

function DeviceGrid({ devices }: { devices: readonly Device[] }): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useState('');
  const found = searchDevices(devices, search);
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
      <div className="devices-grid">
        {found.map((device) => (
          <OwnedDeviceCard key={device.id} device={device} />
        ))}
      </div>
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
