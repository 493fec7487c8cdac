import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect, useState } from 'react';
import type { DeviceConnection } from '../../../../domain/api/connecting';
import type { Device } from '../../../../domain/api/devices';
import { readEui } from '../../../../domain/devices/senders';
import { toPlainDigits } from '../../../../domain/text/typed-number';
import { isolateNumber } from '../../../../i18n/isolate';
import { Button } from '../../../../ui/button';
import { Notice } from '../../../../ui/notice';
import { Select } from '../../../../ui/select';
import { TextField } from '../../../../ui/text-field';
import { useApp } from '../../../base/app-context';
import { devicePath } from '../../../base/paths';
import { CopyField } from '../../../kit/fields/copy-field';
import { LoopbackNote, useServerAddress } from '../../../kit/fields/server-address';
import { SettingsForm } from '../../../kit/forms/settings-form';
import { useEdits } from '../../../kit/forms/use-edits';
import { KeyMaker } from './key-maker';
import { RECIPES, SENDER_KINDS, type SenderKind } from './recipes';
import { TestReading } from './test-reading';
import type { Connecting } from './use-connection';

interface EuiFormProps {
  connection: DeviceConnection;
  save: Connecting['save'];
}

function EuiForm({ connection, save }: EuiFormProps): ReactElement {
  const { t, i18n } = useLingui();
  const { values, isEdited, edit, settle } = useEdits({ eui: connection.eui ?? '' });
  const typed = values.eui;
  const { unknown_eui } = connection;
  const stranger = isolateNumber(i18n, unknown_eui ?? '');

  return (
    <SettingsForm onSave={() => save(values).then(settle)} isEdited={isEdited}>
      <TextField
        label={t`Device EUI`}
        hint={t`16 hex digits, on the sensor's label. The webhook finds this device by it.`}
        ref={(input) => {
          const isGood = typed.trim() === '' || readEui(typed) !== null;
          input?.setCustomValidity(isGood ? '' : t`An EUI has 16 hex digits.`);
        }}
        dir="ltr"
        maxLength={40}
        autoComplete="off"
        spellCheck={false}
        value={typed}
        onChange={(event) => edit({ eui: toPlainDigits(event.target.value) })}
      />
      {unknown_eui && unknown_eui !== typed && (
        <Notice actions={<Button onClick={() => edit({ eui: unknown_eui })}>{t`Use it`}</Button>}>
          {t`The webhook has heard from ${stranger}, which is none of your devices.`}
        </Notice>
      )}
    </SettingsForm>
  );
}

interface StepsProps {
  kind: SenderKind;
  connection: DeviceConnection;
  /** Known only just after it is made. */
  shownKey: string | null;
}

function Steps({ kind, connection, shownKey }: StepsProps): ReactElement | null {
  const { t, i18n } = useLingui();
  const { needs, steps, note } = RECIPES[kind];
  const origin = useServerAddress();
  const isAdmin = useApp().session.current.value?.user.role === 'admin';
  // The public address may be a web proxy's, which carries no MQTT.
  const host = location.hostname;
  const port = connection.mqtt_port;
  if (kind === 'http') return <TestReading deviceKey={shownKey} />;
  if (needs === 'broker' && port === null) {
    return (
      <Notice tone="warn" title={t`The built-in MQTT broker is off.`}>
        {isAdmin
          ? t`Start the server with FARM_MQTT_PORT, or bind a topic of your own broker to this device under Admin, Connections.`
          : t`Ask the administrator to start the server with FARM_MQTT_PORT, or to bind a topic of your own broker to this device.`}
      </Notice>
    );
  }
  if (origin === null) return null;
  return (
    <>
      {steps({ origin, host, port, key: shownKey ?? 'YOUR_KEY' }).map(([label, text]) => (
        <CopyField key={label.id} label={i18n._(label)} text={text} />
      ))}
      {note && <p className="field-note">{i18n._(note)}</p>}
      {connection.mqtt_tls && (needs === 'broker' || kind === 'thingsboard') && (
        <p className="field-note">
          {t`The same MQTT port takes TLS. Turn it on in the sender if it can check the server's certificate.`}
        </p>
      )}
      <LoopbackNote address={needs === 'broker' ? location.origin : origin} />
    </>
  );
}

/** The checklist's link brings the key that it has just made. No later visit or reload shows it. */
function useHandedKey(): [string | null, (key: string) => void] {
  const handed: unknown = history.state?.deviceKey;
  useEffect(() => {
    if (handed) history.replaceState(null, '');
  }, [handed]);
  return useState(typeof handed === 'string' ? handed : null);
}

interface SenderSettingsProps {
  device: Device;
  connection: DeviceConnection;
  save: Connecting['save'];
}

export function SenderSettings({ device, connection, save }: SenderSettingsProps): ReactElement {
  const { t, i18n } = useLingui();
  const [kind, setKind] = useState<SenderKind>(connection.eui ? 'things-stack' : 'http');
  const [deviceKey, setDeviceKey] = useHandedKey();
  const [webhookKey, setWebhookKey] = useState<string | null>(null);
  const isWebhook = RECIPES[kind].needs === 'webhook';
  const topics = isolateNumber(i18n, connection.topics.join(', '));
  const options = SENDER_KINDS.map((value) => {
    const { name } = RECIPES[value];
    return { value, label: typeof name === 'string' ? name : i18n._(name) };
  });

  // Both keys stay mounted, since each is shown only once.
  return (
    <div className="form">
      <Select label={t`Kind of sender`} value={kind} options={options} onChange={setKind} />
      {connection.topics.length > 0 && (
        <Notice>{t`The administrator has bound these MQTT topics to this device: ${topics}`}</Notice>
      )}
      <div hidden={isWebhook}>
        <KeyMaker
          path={`${devicePath(device.id)}/key`}
          label={t`Device key`}
          replaces={device.has_key}
          made={deviceKey}
          onMade={setDeviceKey}
        />
      </div>
      {isWebhook && (
        <p className="field-note">{t`One webhook key serves all of the farm's LoRaWAN sensors.`}</p>
      )}
      <div hidden={!isWebhook}>
        <KeyMaker
          path="/lorawan/key"
          label={t`Webhook key`}
          replaces={connection.has_lorawan_key}
          onMade={setWebhookKey}
        />
      </div>
      <Steps kind={kind} connection={connection} shownKey={isWebhook ? webhookKey : deviceKey} />
      {isWebhook && <EuiForm connection={connection} save={save} />}
    </div>
  );
}
