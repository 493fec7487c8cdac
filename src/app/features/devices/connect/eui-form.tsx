import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { DeviceConnection } from '../../../../domain/api/connecting';
import { readEui } from '../../../../domain/devices/senders';
import { toPlainDigits } from '../../../../domain/text/typed-number';
import { isolateNumber } from '../../../../i18n/isolate';
import { Button } from '../../../../ui/button';
import { Notice } from '../../../../ui/notice';
import { TextField } from '../../../../ui/text-field';
import { SettingsForm } from '../../../kit/forms/settings-form';
import type { Connecting } from './use-connection';

export interface EuiFormProps {
  connection: DeviceConnection;
  save: Connecting['save'];
}

export function EuiForm({ connection, save }: EuiFormProps): ReactElement {
  const { t, i18n } = useLingui();
  const [typed, setTyped] = useState(connection.eui ?? '');
  const { unknown_eui } = connection;
  const stranger = isolateNumber(i18n, unknown_eui ?? '');

  return (
    <SettingsForm onSave={() => save({ eui: typed })}>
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
        onChange={(event) => setTyped(toPlainDigits(event.target.value))}
      />
      {unknown_eui && unknown_eui !== typed && (
        <Notice actions={<Button onClick={() => setTyped(unknown_eui)}>{t`Use it`}</Button>}>
          {t`The webhook has heard from ${stranger}, which is none of your devices.`}
        </Notice>
      )}
    </SettingsForm>
  );
}
