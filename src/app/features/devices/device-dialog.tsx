import { useLingui } from '@lingui/react/macro';
import { CircleAlert, CircleCheck, Tag } from 'lucide-react';
import { type ChangeEvent, type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { OwnSensors } from '../../../domain/api/connecting';
import type { Device, SerialCheck } from '../../../domain/api/devices';
import { isUsableDeviceId, MAX_DEVICE_ID_LENGTH } from '../../../domain/devices/devices';
import type { ApiClient } from '../../../store/http/api-client';
import { type ApiError, toApiError } from '../../../store/http/api-error';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { SpinnerRing } from '../../../ui/spinner';
import { TextField } from '../../../ui/text-field';
import type { Tone } from '../../../ui/tone';
import { Only } from '../../base/access';
import { errorText } from '../../base/error-text';
import { devicePath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { useDebounced } from '../../kit/fields/use-debounced';
import { Form } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import './serial-feedback.css';

/** For a sensor of another maker. It is shown only to those who may add one. */
function OwnSerialButton({ onMade }: { onMade: (serial: string) => void }): ReactElement | null {
  const { t } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  if (!store.resource<OwnSensors>('/own-sensors').value.data?.allowed) return null;

  async function generate(): Promise<void> {
    const request = store.client.request<{ device_serial: string }>;
    onMade((await request('/own-sensors/serial', { method: 'POST' })).device_serial);
  }

  return (
    <>
      <Button icon={Tag} busy={action.busy} onClick={() => action.run(generate)}>
        {t`Another maker's sensor? Generate a serial`}
      </Button>
      <ActionError action={action} title={t`Operation failed`} />
    </>
  );
}

type SerialVerdict =
  | { state: 'idle' | 'checking' | 'used' | 'invalid' }
  | { state: 'valid'; model: string }
  | { state: 'failed'; error: ApiError };

async function ask(client: ApiClient, serial: string): Promise<SerialVerdict> {
  try {
    const path = `/devices/check-serial/${encodeURIComponent(serial)}`;
    const { valid, used, device_info } = await client.request<SerialCheck>(path);
    if (used) return { state: 'used' };
    return valid ? { state: 'valid', model: device_info?.model ?? '' } : { state: 'invalid' };
  } catch (cause) {
    return { state: 'failed', error: toApiError(cause) };
  }
}

interface SerialChecking {
  verdict: SerialVerdict;
  /** Asks again unless it is known to be valid, so that a quick Enter need not wait for a pause. */
  confirm(): Promise<boolean>;
}

/** Checks a serial whenever typing pauses. A late answer about an earlier serial is dropped. */
function useSerialCheck(serial: string): SerialChecking {
  const { client } = useFarmStore();
  const settled = useDebounced(serial);
  const [answer, setAnswer] = useState<{ serial: string; verdict: SerialVerdict }>();

  useEffect(() => {
    if (!settled) return;
    let isWanted = true;
    void ask(client, settled).then(
      (verdict) => isWanted && setAnswer({ serial: settled, verdict }),
    );
    return () => {
      isWanted = false;
    };
  }, [client, settled]);

  const verdict: SerialVerdict =
    answer?.serial === serial ? answer.verdict : { state: serial ? 'checking' : 'idle' };

  async function confirm(): Promise<boolean> {
    if (verdict.state === 'valid') return true;
    const fresh = await ask(client, serial);
    setAnswer({ serial, verdict: fresh });
    return fresh.state === 'valid';
  }

  return { verdict, confirm };
}

function SerialFeedback({ verdict }: { verdict: SerialVerdict }): ReactElement {
  const { t, i18n } = useLingui();
  const line = (tone: Tone, icon: ReactNode, text: ReactNode): ReactElement => (
    <span className="serial-feedback" data-tone={tone} role="status">
      {icon}
      <span>{text}</span>
    </span>
  );
  const invalid = (text: string): ReactElement => line('high', <CircleAlert />, text);

  switch (verdict.state) {
    case 'idle':
      return line('unknown', null, t`It is printed on the device's label.`);
    case 'checking':
      return line('unknown', <SpinnerRing />, t`Checking serial...`);
    case 'valid':
      return line(
        'ok',
        <CircleCheck />,
        <>
          {t`Valid company device`} · <bdi>{verdict.model}</bdi>
        </>,
      );
    case 'used':
      return invalid(errorText(i18n, { code: 'serial_in_use' }));
    case 'invalid':
      return invalid(errorText(i18n, { code: 'invalid_serial' }));
    case 'failed':
      return invalid(`${t`Serial validation failed`}. ${errorText(i18n, verdict.error)}`);
  }
}

interface DeviceDialogProps {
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
