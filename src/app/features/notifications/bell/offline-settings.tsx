import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { NumberSetting } from './number-setting';
import { type SettingsGroupProps, Switches } from './switches';

export function OfflineSettings({ settings, onChange }: SettingsGroupProps): ReactElement {
  const { t } = useLingui();
  const values = settings.connectionNotifications;
  const change = (to: Partial<typeof values>): void => onChange({ connectionNotifications: to });
  return (
    <fieldset className="bell-group form">
      <legend>{t`Outages and Reminders`}</legend>
      <NumberSetting
        name="offlineThreshold"
        label={t`Offline Threshold (minutes)`}
        hint={t`You are not told of a shorter silence.`}
        value={settings.connectionTimeouts.offlineThreshold}
        onChange={(offlineThreshold) => onChange({ connectionTimeouts: { offlineThreshold } })}
      />
      <Switches
        values={values}
        onChange={change}
        switches={[
          { name: 'enableReconnectionAlerts', label: t`Reconnection Alerts` },
          { name: 'enableCriticalAlerts', label: t`Critical Offline Alerts` },
          { name: 'enablePeriodicReminders', label: t`Periodic Reminders` },
        ]}
      />
      <NumberSetting
        name="reminderInterval"
        label={t`Reminder Interval (minutes)`}
        hint={t`A critical alarm repeats until someone acknowledges it.`}
        value={values.reminderInterval}
        onChange={(reminderInterval) => change({ reminderInterval })}
      />
      <NumberSetting
        name="criticalThreshold"
        label={t`Critical Threshold (minutes)`}
        hint={t`One more push or e-mail when a device has been offline this long.`}
        value={values.criticalThreshold}
        onChange={(criticalThreshold) => change({ criticalThreshold })}
      />
    </fieldset>
  );
}
