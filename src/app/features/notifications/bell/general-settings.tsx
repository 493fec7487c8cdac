import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { SECOND_MS } from '../../../../domain/time/durations';
import { durationText } from '../../../../i18n/age-text';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../../../i18n/language';
import { Select } from '../../../../ui/select';
import { useNotifications } from '../notifications';
import { Only } from '../../../base/may';
import { CHECK_INTERVALS_SECONDS } from '../browser-settings';
import { NumberSetting } from './number-setting';
import { type SettingsGroupProps, Switches } from './switches';

const WHY_NO_EMAIL = {
  smtp_not_set: msg`This server has no mail account set up. Ask whoever runs it.`,
  no_address: msg`Add an e-mail address to your profile first.`,
  not_offered: msg`Coming Soon`,
};

function ThisBrowser(): ReactElement {
  const { t, i18n } = useLingui();
  const { current, change } = useNotifications().settings;
  const intervals = CHECK_INTERVALS_SECONDS.map((seconds) => {
    const time = durationText(i18n, seconds * SECOND_MS);
    return { value: String(seconds), label: t`Every ${time}` };
  });
  return (
    <fieldset className="bell-group form">
      <legend>{t`In this browser`}</legend>
      <Switches
        values={current.value}
        onChange={change}
        switches={[
          {
            name: 'soundEnabled',
            label: t`Sound Alerts`,
            hint: t`A browser allows sound once you have pressed anything on the page.`,
          },
          { name: 'toastEnabled', label: t`Toast Notifications` },
          {
            name: 'enableBrowserNotifications',
            label: t`Browser Notifications`,
            hint: t`From an open tab, where notifications are allowed but push is off.`,
          },
        ]}
      />
      <Select
        label={t`Check Interval`}
        value={String(current.value.checkInterval)}
        options={intervals}
        onChange={(seconds) => change({ checkInterval: Number(seconds) })}
      />
    </fieldset>
  );
}

export function GeneralSettings({ settings, onChange }: SettingsGroupProps): ReactElement {
  const { t, i18n } = useLingui();
  const { emailUnavailable } = settings;
  return (
    <>
      <fieldset className="bell-group form">
        <legend>{t`Notification Settings`}</legend>
        <Switches
          values={settings}
          onChange={onChange}
          switches={[
            {
              name: 'enabled',
              label: t`Enable Notifications`,
              hint: t`Off, no alarm is sent to you on any device, nor by e-mail.`,
            },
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
        <Only may="choose-message-language">
          <Select
            label={t`Language of pushes and e-mails`}
            value={settings.language}
            options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
            onChange={(language) => onChange({ language: language as Language })}
          />
        </Only>
        <NumberSetting
          name="maxNotifications"
          label={t`Max Notifications in Panel`}
          value={settings.maxNotifications}
          onChange={(maxNotifications) => onChange({ maxNotifications })}
        />
      </fieldset>
      <ThisBrowser />
    </>
  );
}
