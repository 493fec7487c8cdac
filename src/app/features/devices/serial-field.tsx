import { useLingui } from '@lingui/react/macro';
import { CircleAlert, CircleCheck, Tag } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { OwnSensors } from '../../../domain/api/connecting';
import type { SerialCheck } from '../../../domain/api/devices';
import type { ApiClient } from '../../../store/http/api-client';
import { type ApiError, toApiError } from '../../../store/http/api-error';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { SpinnerRing } from '../../../ui/spinner';
import { TextField } from '../../../ui/text-field';
import type { Tone } from '../../../ui/tone';
import { Only } from '../../base/access';
import { errorText } from '../../base/error-text';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { useDebounced } from '../../kit/fields/use-debounced';
import './serial-field.css';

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
export function useSerialCheck(serial: string): SerialChecking {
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

interface SerialFieldProps {
  label: string;
  value: string;
  verdict: SerialVerdict;
  onChange: (serial: string) => void;
}

/** A serial that is still to be taken, with what `useSerialCheck` says of it. */
export function SerialField({ label, value, verdict, onChange }: SerialFieldProps): ReactElement {
  return (
    <>
      <TextField
        name="device_serial"
        label={label}
        hint={<SerialFeedback verdict={verdict} />}
        required
        maxLength={100}
        autoComplete="off"
        dir="ltr"
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      {value.trim() === '' && (
        <Only may="connect-devices">
          <OwnSerialButton onMade={onChange} />
        </Only>
      )}
    </>
  );
}
