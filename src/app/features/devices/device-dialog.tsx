import { useLingui } from '@lingui/react/macro';
import { type ChangeEvent, type ReactElement, useState } from 'react';
import type { Device } from '../../../domain/api/devices';
import { isUsableDeviceId, MAX_DEVICE_ID_LENGTH } from '../../../domain/devices/devices';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { TextField } from '../../../ui/text-field';
import { Only } from '../../base/may';
import { devicePath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { useAnnounce } from '../../kit/actions/use-announce';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/save-actions';
import { OwnSerialButton } from './own-serial-button';
import { SerialFeedback } from './serial-feedback';
import { useSerialCheck } from './use-serial-check';

export interface DeviceDialogProps {
  /** The device to edit. Without one, a device is added. */
  device?: Device;
  /** A serial to start from. */
  serial?: string;
  onClose: () => void;
}

export function DeviceDialog({ device, serial = '', onClose }: DeviceDialogProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const action = useAction();
  const [problem, setProblem] = useState<string | null>(null);
  const [fields, setFields] = useState({
    device_id: device?.device_id ?? '',
    device_serial: device?.device_serial ?? serial,
    name: device?.name ?? '',
    location: device?.location ?? '',
  });
  const device_id = fields.device_id.trim();
  const device_serial = fields.device_serial.trim();
  const named = { name: fields.name.trim(), location: fields.location.trim() };
  const check = useSerialCheck(device ? '' : device_serial);
  const isIdUnusable = !device && device_id !== '' && !isUsableDeviceId(device_id);

  const bind = (name: keyof typeof fields) => ({
    name,
    value: fields[name],
    autoComplete: 'off',
    onChange: (event: ChangeEvent<HTMLInputElement>) => {
      setFields({ ...fields, [name]: event.target.value });
      setProblem(null);
    },
  });

  async function save(): Promise<void> {
    if (!device_id || !device_serial || !named.name) {
      return setProblem(t`Device ID, Device Serial and Name are required`);
    }
    if (device) {
      await client.request(devicePath(device.id), { method: 'PUT', body: named });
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
        <TextField
          label={t`Device Serial`}
          hint={!device && <SerialFeedback verdict={check.verdict} />}
          maxLength={100}
          {...fixed}
          {...bind('device_serial')}
        />
        {!device && device_serial === '' && (
          <Only may="connect-devices">
            <OwnSerialButton
              onMade={(made) => setFields((typed) => ({ ...typed, device_serial: made }))}
            />
          </Only>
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
