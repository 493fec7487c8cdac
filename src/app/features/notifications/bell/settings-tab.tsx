import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import type { Bell, NotificationSettings } from '../../../../domain/api/notifications';
import type { DeliveryChanges } from '../../../../domain/notifications/settings';
import { SECOND_MS } from '../../../../domain/time/durations';
import { durationText } from '../../../../i18n/age-text';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../../../i18n/language';
import { Checkbox } from '../../../../ui/checkbox';
import { Select } from '../../../../ui/select';
import { TextField } from '../../../../ui/text-field';
import { Only, useRole } from '../../../base/access';
import { NumberField, readNumber } from '../../../kit/fields/number-field';
import { useWholeValue } from '../../../kit/fields/use-whole-value';
import { FormRow } from '../../../kit/forms/form';
import {
  CHECK_INTERVALS_SECONDS,
  isAllowedNumber,
  isTimeOfDay,
  NUMBER_RULES,
  type NumberSettingName,
} from '../browser-settings';
import type { Inbox } from '../inbox';
import { useNotifications } from '../notifications';
import { PushSwitch } from '../push-switch';

interface NumberSettingProps {
  name: NumberSettingName;
  label: string;
  hint?: string;
  value: number;
  onChange: (value: number) => void;
}

function NumberSetting(props: NumberSettingProps): ReactElement {
  const { name, value, onChange, ...words } = props;
  const { t } = useLingui();
  const [draft, setDraft] = useState<string | null>(null);
  const whole = useWholeValue<number>((chosen) => chosen !== value && onChange(chosen));
  const rule = { ...NUMBER_RULES[name], whole: NUMBER_RULES[name].step === 1 };
  const text = draft ?? String(value);
  const typed = readNumber(text, rule);
  const isOffStep = typed !== null && !isAllowedNumber(name, typed);

  function type(next: string): void {
    const n = readNumber(next, rule);
    setDraft(next);
    whole.offer(n !== null && isAllowedNumber(name, n) ? n : null);
  }

  function leave(): void {
    whole.onBlur();
    if (typed !== null && !isOffStep) setDraft(null);
  }

  return (
    <NumberField
      {...words}
      rule={rule}
      value={text}
      invalid={draft !== null && typed === null}
      error={draft !== null && isOffStep && t`Use whole or half minutes.`}
      onChange={type}
      onKeyDown={whole.onKeyDown}
      onBlur={leave}
    />
  );
}

interface SettingsGroupProps {
  settings: NotificationSettings;
  onChange: (changes: DeliveryChanges) => void;
}

interface SwitchesProps<Name extends string> {
  values: NoInfer<Record<Name, boolean>>;
  switches: readonly { name: Name; label: string; hint?: string; isUnavailable?: boolean }[];
  onChange: (change: NoInfer<Partial<Record<Name, boolean>>>) => void;
}

function Switches<Name extends string>(props: SwitchesProps<Name>): ReactElement[] {
  const { values, switches, onChange } = props;
  return switches.map(({ name, isUnavailable, ...words }) => (
    <Checkbox
      key={name}
      {...words}
      checked={values[name] && !isUnavailable}
      disabled={isUnavailable}
      onChange={(on) => onChange({ [name]: on } as Record<Name, boolean>)}
    />
  ));
}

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

function GeneralSettings({ settings, onChange }: SettingsGroupProps): ReactElement {
  const { t, i18n } = useLingui();
  const { emailUnavailable: lack } = settings;
  const whyNoEmail =
    useRole() === 'viewer'
      ? t`A viewer is not told of this farm's alarms.`
      : lack && i18n._(WHY_NO_EMAIL[lack]);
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
              hint: whyNoEmail ?? undefined,
              isUnavailable: whyNoEmail !== null,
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

function OfflineSettings({ settings, onChange }: SettingsGroupProps): ReactElement {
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

/** Equal times would mean never, so they wait for the other field to change. */
function QuietTimes({ settings: { quietHours }, onChange }: SettingsGroupProps): ReactElement {
  const { t } = useLingui();
  const [unsaved, setUnsaved] = useState<{ start?: string; end?: string }>({});
  const times = { ...quietHours, ...unsaved };
  const whole = useWholeValue<typeof unsaved>((change) => {
    const { start, end } = { ...times, ...change };
    setUnsaved(start === end ? { ...unsaved, ...change } : {});
    if (start !== end) onChange({ quietHours: { ...unsaved, ...change } });
  });
  const field = (name: 'start' | 'end', label: string, error?: string | false): ReactElement => (
    // Uncontrolled, because a half-typed time has no value.
    <TextField
      type="time"
      label={label}
      error={error}
      defaultValue={times[name]}
      onChange={({ target }) =>
        whole.offer(isTimeOfDay(target.value) ? { [name]: target.value } : null)
      }
      onKeyDown={whole.onKeyDown}
      onBlur={({ target }) => {
        whole.onBlur();
        target.value ||= times[name];
      }}
    />
  );
  return (
    <FormRow>
      {field('start', t`Start time`)}
      {field('end', t`End time`, times.start === times.end && t`Give two different times.`)}
    </FormRow>
  );
}

function PushSettings({ settings, onChange }: SettingsGroupProps): ReactElement {
  const { t } = useLingui();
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
        {settings.quietHours.enabled && <QuietTimes settings={settings} onChange={onChange} />}
      </fieldset>
    </>
  );
}

/** Each change holds at once. There is no Save. */
export function SettingsTab({ inbox, bell }: { inbox: Inbox; bell: Bell }): ReactElement {
  const props = { settings: bell.settings, onChange: inbox.changeSettings };
  return (
    <>
      <GeneralSettings {...props} />
      <PushSettings {...props} />
      <OfflineSettings {...props} />
    </>
  );
}
