import { useLingui } from '@lingui/react/macro';
import { ArrowDownToLine, ArrowUpFromLine, Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { House } from '../../../domain/api/houses';
import type { LatestReading } from '../../../domain/api/summary';
import { deviceName } from '../../../i18n/device-name';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { ConnectionBadge } from '../../../widgets/device-card/connection-badge';
import { Only } from '../../base/access';
import { devicePath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { UnitFacts } from '../../kit/page/device-facts';
import { DeviceDialog, MoveNote } from '../devices/device-dialog';
import { ReplaceButton } from '../devices/replace-unit';

interface MoveDialogProps {
  title: string;
  /** Those to choose from. */
  devices: readonly LatestReading[];
  /** Null is a house of the device's own. */
  to: string | null;
  onClose: () => void;
}

function MoveDialog({ title, devices, to, onClose }: MoveDialogProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const announce = useAnnounce();
  const [id, setId] = useState(to ? '' : (devices[0]?.id ?? ''));
  const options = devices.map((device) => {
    const name = deviceName(i18n, device);
    const house = store.summary.value.data?.houses.find(({ id }) => id === device.house_id);
    const parts = new Set([name, house?.name ?? name]);
    return { value: device.id, label: [...parts].join(' · ') };
  });

  async function move(): Promise<void> {
    await store.client.request(devicePath(id), { method: 'PUT', body: { house_id: to } });
    announce(t`Device moved`);
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={() => action.run(move)}>
        {to && (
          <Select
            label={t`Device`}
            value={id}
            options={[{ value: '', label: t`Choose a device` }, ...options]}
            onChange={setId}
          />
        )}
        <MoveNote isToOwnHouse={to === null} />
        <ActionError action={action} title={t`Operation failed`} />
        <SaveActions label={t`Move`} busy={action.busy} disabled={!id} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

function DeviceRow({ device, isAlone }: { device: LatestReading; isAlone: boolean }): ReactElement {
  const { t, i18n } = useLingui();
  const [isMoving, setMoving] = useState(false);
  const name = isolateName(i18n, deviceName(i18n, device));
  return (
    <li className="house-device">
      <div className="house-buttons">
        <Link href={devicePath(device.device_id)}>{name}</Link>
        <ConnectionBadge subject={device} />
      </div>
      <dl className="device-facts">
        <UnitFacts device={device} />
      </dl>
      <Only may="manage">
        <div className="house-buttons">
          <ReplaceButton device={device} />
          {!isAlone && (
            <Button icon={ArrowUpFromLine} onClick={() => setMoving(true)}>{t`Move out`}</Button>
          )}
        </div>
      </Only>
      {isMoving && (
        <MoveDialog
          title={t`Move ${name} to a house of its own`}
          devices={[device]}
          to={null}
          onClose={() => setMoving(false)}
        />
      )}
    </li>
  );
}

interface HouseDevicesProps {
  house: House;
  devices: readonly LatestReading[];
}

export function HouseDevices({ house, devices }: HouseDevicesProps): ReactElement {
  const { t } = useLingui();
  const [dialog, setDialog] = useState<'add' | 'move'>();
  const all = useFarmStore().summary.value.data?.latest_readings ?? [];
  const others = all.filter(({ house_id }) => house_id !== house.id);
  const close = (): void => setDialog(undefined);
  const title = t`Devices`;
  const moveIn = t`Move a device here`;
  return (
    <Card aria-label={title} title={title}>
      <ul className="house-rows">
        {devices.map((device) => (
          <DeviceRow key={device.id} device={device} isAlone={devices.length === 1} />
        ))}
      </ul>
      <Only may="manage">
        <div className="house-buttons house-card-end">
          <Button icon={Plus} onClick={() => setDialog('add')}>{t`Add New Device`}</Button>
          {others.length > 0 && (
            <Button icon={ArrowDownToLine} onClick={() => setDialog('move')}>
              {moveIn}
            </Button>
          )}
        </div>
      </Only>
      {dialog === 'add' && <DeviceDialog houseId={house.id} onClose={close} />}
      {dialog === 'move' && (
        <MoveDialog title={moveIn} devices={others} to={house.id} onClose={close} />
      )}
    </Card>
  );
}
