import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { TextField } from '../../../../ui/text-field';
import { FormRow } from '../../../kit/forms/form';
import { isTimeOfDay } from '../allowed-values';
import { PushSwitch } from '../push-switch';
import { type SettingsGroupProps, Switches } from './switches';

export function PushSettings({ settings, onChange }: SettingsGroupProps): ReactElement {
  const { t } = useLingui();
  const timeField = (name: 'start' | 'end', label: string): ReactElement => (
    // Uncontrolled, because a half-typed time has no value.
    <TextField
      type="time"
      label={label}
      defaultValue={settings.quietHours[name]}
      onChange={({ target }) =>
        isTimeOfDay(target.value) && onChange({ quietHours: { [name]: target.value } })
      }
      onBlur={({ target }) => {
        target.value = settings.quietHours[name];
      }}
    />
  );
  return (
    <>
      <fieldset className="bell-group form">
        <legend>{t`Push Notifications`}</legend>
        <PushSwitch />
        <Switches
          values={settings}
          onChange={onChange}
          switches={[
            { name: 'sound', label: t`Sound` },
            { name: 'vibration', label: t`Vibration` },
          ]}
        />
      </fieldset>
      <fieldset className="bell-group form">
        <legend>{t`What you are told, on every device`}</legend>
        <Switches
          values={settings}
          onChange={onChange}
          switches={[
            {
              name: 'criticalAlerts',
              label: t`Critical Alerts`,
              hint: t`Heat, cold, dangerous gas and offline devices.`,
            },
            { name: 'sensorAlerts', label: t`Sensor Alerts`, hint: t`Warnings, such as humidity.` },
            { name: 'connectionAlerts', label: t`Connection Alerts`, hint: t`A device is back.` },
            { name: 'systemAlerts', label: t`System Alerts`, hint: t`The server was not running.` },
          ]}
        />
        <Switches
          values={settings.quietHours}
          onChange={(quietHours) => onChange({ quietHours })}
          switches={[
            {
              name: 'enabled',
              label: t`Quiet Hours`,
              hint: t`By the farm's clock. A critical alarm always gets through.`,
            },
          ]}
        />
        {settings.quietHours.enabled && (
          <FormRow>
            {timeField('start', t`Start time`)}
            {timeField('end', t`End time`)}
          </FormRow>
        )}
      </fieldset>
    </>
  );
}
