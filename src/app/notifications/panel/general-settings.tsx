import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { SECOND_MS } from '../../../domain/time';
import { durationText } from '../../../i18n/age-text';
import { Select } from '../../../ui/select';
import { CHECK_INTERVALS_SECONDS, type Changes, type Settings } from '../settings/settings';
import { NumberSetting } from './number-setting';
import { Switches } from './switches';

const WHY_NO_EMAIL = {
  smtp_not_set: msg`This server has no mail account set up. Ask whoever runs it.`,
  no_address: msg`Add an e-mail address to your profile first.`,
  not_offered: msg`Coming Soon`,
};

export interface GeneralSettingsProps {
  local: Settings['local'];
  emailUnavailable: keyof typeof WHY_NO_EMAIL | null;
  onChange: (changes: Changes<Settings['local']>) => void;
}

export function GeneralSettings(props: GeneralSettingsProps): ReactElement {
  const { local, emailUnavailable, onChange } = props;
  const { t, i18n } = useLingui();
  const intervals = CHECK_INTERVALS_SECONDS.map((seconds) => {
    const time = durationText(i18n, seconds * SECOND_MS);
    return { value: String(seconds), label: t`Every ${time}` };
  });
  return (
    <fieldset className="bell-group form">
      <legend>{t`Notification Settings`}</legend>
      <Switches
        values={local}
        onChange={onChange}
        switches={[
          {
            name: 'enabled',
            label: t`Enable Notifications`,
            hint: t`Off, no alarm is sent to you on any device, nor by e-mail.`,
          },
          {
            name: 'soundEnabled',
            label: t`Sound Alerts`,
            hint: t`A browser allows sound once you have pressed anything on the page.`,
          },
          { name: 'toastEnabled', label: t`Toast Notifications` },
          {
            name: 'emailEnabled',
            label: t`Email Notifications`,
            hint: emailUnavailable ? i18n._(WHY_NO_EMAIL[emailUnavailable]) : undefined,
            isUnavailable: emailUnavailable !== null,
          },
          { name: 'criticalOnly', label: t`Critical Alerts Only` },
          {
            name: 'autoAcknowledge',
            label: t`Auto-acknowledge after 5 minutes`,
            hint: t`Marks notifications as read. A critical alarm still waits for a person.`,
          },
        ]}
      />
      <Switches
        values={local.connectionNotifications}
        onChange={(connectionNotifications) => onChange({ connectionNotifications })}
        switches={[
          {
            name: 'enableBrowserNotifications',
            label: t`Browser Notifications`,
            hint: t`From an open tab, where notifications are allowed but push is off.`,
          },
        ]}
      />
      <Select
        label={t`Check Interval`}
        value={String(local.checkInterval)}
        options={intervals}
        onChange={(seconds) => onChange({ checkInterval: Number(seconds) })}
      />
      <NumberSetting
        name="maxNotifications"
        label={t`Max Notifications in Panel`}
        value={local.maxNotifications}
        onChange={(maxNotifications) => onChange({ maxNotifications })}
      />
    </fieldset>
  );
}
