import { useLingui } from '@lingui/react/macro';
import { type ChangeEvent, type ReactElement, useState } from 'react';
import type { Device } from '../../../domain/api/devices';
import type { House } from '../../../domain/api/houses';
import { isUsableDeviceId, MAX_DEVICE_ID_LENGTH } from '../../../domain/devices/devices';
import { isolateName } from '../../../i18n/isolate';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { Only } from '../../base/access';
import { devicePath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { changedFields, useEdits } from '../../kit/forms/use-edits';
import { SerialField, useSerialCheck } from './serial-field';

export function MoveNote({ isToOwnHouse }: { isToOwnHouse: boolean }): ReactElement {
  const { t } = useLingui();
  return (
    <Notice>
      {t`Past readings stay with the house where they were measured.`}{' '}
      {isToOwnHouse
        ? t`The device's new house starts with the default limits and no flock.`
        : t`From now on the device goes by its new house's limits and flock.`}
    </Notice>
  );
}

const OWN_HOUSE = '';

interface HouseFieldProps {
  device: Device | undefined;
  value: string;
  onChange: (houseId: string) => void;
}

/** It is left out where there is nothing to choose, and never has to be touched. */
function HouseField({ device, value, onChange }: HouseFieldProps): ReactElement | null {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  // A device that was moved by mistake can go back to the house that it left bare, and its history.
  const all = device && store.resource<{ houses: House[] }>('/houses', { all: 'true' }).value.data;
  const bare = all?.houses.filter(({ devices }) => devices.length === 0) ?? [];
  const inUse = store.summary.value.data?.houses ?? [];
  const isAlone = inUse.some(({ id, devices }) => id === device?.house_id && devices.length === 1);
  const options = [
    ...(isAlone ? [] : [{ value: OWN_HOUSE, label: t`A house of its own` }]),
    ...inUse.map(({ id, name }) => ({ value: id, label: name })),
    ...bare.map((house) => {
      const name = isolateName(i18n, house.name);
      return { value: house.id, label: t`${name} (no device)` };
    }),
  ];
  if (options.length < 2) return null;
  return (
    <>
      <Select label={t`House`} value={value} options={options} onChange={onChange} />
      {device && value !== device.house_id && <MoveNote isToOwnHouse={value === OWN_HOUSE} />}
    </>
  );
}

interface DeviceDialogProps {
  /** The device to edit. Without one, a device is added. */
  device?: Device;
  /** A serial to start from. */
  serial?: string;
  /** A house to start from. */
  houseId?: string;
  onClose: () => void;
}

export function DeviceDialog(props: DeviceDialogProps): ReactElement {
  const { device, serial = '', houseId = OWN_HOUSE, onClose } = props;
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const action = useAction();
  const [problem, setProblem] = useState<string | null>(null);
  const { values: fields, edit } = useEdits({
    device_id: device?.device_id ?? '',
    device_serial: device?.device_serial ?? serial,
    name: device?.name ?? '',
    location: device?.location ?? '',
    house: device?.house_id ?? houseId,
  });
  const { house } = fields;
  const isMoved = house !== (device?.house_id ?? OWN_HOUSE);
  const device_id = fields.device_id.trim();
  const device_serial = fields.device_serial.trim();
  const named = {
    name: fields.name.trim(),
    location: fields.location.trim(),
    ...(isMoved && { house_id: house || null }),
  };
  const check = useSerialCheck(device ? '' : device_serial);
  const isIdUnusable = !device && device_id !== '' && !isUsableDeviceId(device_id);

  const bind = (name: keyof typeof fields) => ({
    name,
    value: fields[name],
    autoComplete: 'off',
    onChange: (event: ChangeEvent<HTMLInputElement>) => {
      edit({ [name]: event.target.value });
      setProblem(null);
    },
  });

  async function save(): Promise<void> {
    if (!device_id || !device_serial || !named.name) {
      return setProblem(t`Device ID, Device Serial and Name are required`);
    }
    if (device) {
      const body = changedFields<object>({ ...device, location: device.location ?? '' }, named);
      await client.request(devicePath(device.id), { method: 'PUT', body });
      announce(t`Device updated successfully!`);
      return onClose();
    }
    if (isIdUnusable) return;
    if (!(await check.confirm())) return setProblem(t`Valid serial number is required`);
    const body = { device_id, device_serial, ...named };
    await client.request('/devices', { method: 'POST', body });
    announce(t`Device added successfully!`);
    onClose();
  }

  const fixed = { required: true, disabled: Boolean(device), spellCheck: false };
  return (
    <Dialog title={device ? t`Edit Device` : t`Add New Device`} onClose={onClose}>
      <Form noValidate onSubmit={() => action.run(save)}>
        {device ? (
          <TextField label={t`Device Serial`} dir="ltr" {...fixed} {...bind('device_serial')} />
        ) : (
          <SerialField
            label={t`Device Serial`}
            value={fields.device_serial}
            verdict={check.verdict}
            onChange={(text) => {
              edit({ device_serial: text });
              setProblem(null);
            }}
          />
        )}
        <TextField
          label={t`Device ID`}
          hint={
            !device && t`A short code of your own, such as house-1. It cannot be changed later.`
          }
          error={isIdUnusable && t`An ID cannot hold a slash, or be a UUID or a reserved word.`}
          maxLength={MAX_DEVICE_ID_LENGTH}
          {...fixed}
          {...bind('device_id')}
        />
        <TextField label={t`Name`} required maxLength={200} {...bind('name')} />
        <TextField label={t`Location (optional)`} maxLength={200} {...bind('location')} />
        <Only may="connect-devices">
          <HouseField
            device={device}
            value={house}
            onChange={(chosen) => edit({ house: chosen })}
          />
        </Only>
        {problem && <Notice tone="high" role="alert" title={problem} />}
        <ActionError action={action} title={t`Failed to save device`} />
        <SaveActions
          label={device ? undefined : t`Add Device`}
          busy={action.busy}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}
