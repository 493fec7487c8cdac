import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Contacts } from '../../../domain/api/contacts';
import type { DeliverySettings } from '../../../domain/api/notifications';
import { LADDER_MINUTES } from '../../../domain/codes/notifications';
import { hearsCritical } from '../../../domain/notifications/first-notice';
import { nearCapAt } from '../../../domain/notifications/ladder';
import type { DeliveryChanges } from '../../../domain/notifications/settings';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../i18n/language';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { FormRow } from '../../kit/forms/form';
import { SettingsForm } from '../../kit/forms/settings-form';
import { changedFields, useEdits } from '../../kit/forms/use-edits';
import { LastResult } from './contact-row';
import { SETTINGS_PATH } from './use-contacts';

interface SettingsProps extends Contacts {
  settings: DeliverySettings;
}

function useSave(): (changes: DeliveryChanges) => Promise<void> {
  const { client, refresh } = useFarmStore();
  return (body) => client.request(SETTINGS_PATH, { method: 'PUT', body }).then(refresh);
}

/** A test goes whatever the switches say, and must not be taken for proof while they are off. */
export function BasicSettings({ settings }: SettingsProps): ReactElement {
  const { t } = useLingui();
  const save = useSave();
  const action = useAction();
  const turnOn = () => action.run(() => save({ enabled: true, criticalAlerts: true }));
  return (
    <>
      {!hearsCritical(settings) && (
        <Notice tone="warn" actions={<Button onClick={turnOn}>{t`Turn them on`}</Button>}>
          {t`You have turned critical alarms off, so none is sent to you.`}
        </Notice>
      )}
      <Select
        label={t`Language of my messages`}
        value={settings.language}
        options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
        onChange={(language) => action.run(() => save({ language }))}
      />
      <ActionError action={action} title={t`Error saving settings`} />
    </>
  );
}

function Allowance({ daily_cap: cap, used_today: used }: NonNullable<Contacts['allowance']>) {
  const { t } = useLingui();
  const count = t`Texts and calls today: ${used} of ${cap}`;
  if (used < nearCapAt(cap)) return <p className="field-note">{count}</p>;
  return (
    <Notice tone={used < cap ? 'warn' : 'high'} title={count}>
      {used < cap ? t`The rest are kept for new alarms.` : t`No more will go until midnight.`}
    </Notice>
  );
}

export function LadderSettings({ settings: { ladder }, allowance }: SettingsProps): ReactElement {
  const { t } = useLingui();
  const save = useSave();
  const { values, isEdited, edit, settle } = useEdits({
    smsText: String(ladder.smsAfterMinutes),
    callText: String(ladder.callAfterMinutes),
  });
  const { smsText, callText } = values;
  const smsAfterMinutes = readNumber(smsText, LADDER_MINUTES);
  const callAfterMinutes = readNumber(callText, LADDER_MINUTES);
  const submit = async () =>
    smsAfterMinutes !== null &&
    callAfterMinutes !== null &&
    save({ ladder: changedFields(ladder, { smsAfterMinutes, callAfterMinutes }) }).then(settle);
  return (
    <SettingsForm onSave={submit} isEdited={isEdited}>
      <FormRow>
        <NumberField
          label={t`Text me after (minutes)`}
          rule={LADDER_MINUTES}
          value={smsText}
          invalid={smsAfterMinutes === null}
          onChange={(text) => edit({ smsText: text })}
        />
        <NumberField
          label={t`Ring me after (minutes)`}
          rule={LADDER_MINUTES}
          value={callText}
          invalid={callAfterMinutes === null}
          onChange={(text) => edit({ callText: text })}
        />
      </FormRow>
      <p className="field-note">{t`If a step fails, the next goes at once. On an escalation list, all are fitted into your turn.`}</p>
      {allowance && <Allowance {...allowance} />}
    </SettingsForm>
  );
}

export function MorningSettings({ settings, morning: last }: SettingsProps): ReactElement {
  const { t } = useLingui();
  const save = useSave();
  const { values: morning, changes, isEdited, edit, settle } = useEdits(settings.morning);
  return (
    <SettingsForm onSave={() => save({ morning: changes }).then(settle)} isEdited={isEdited}>
      <Checkbox
        label={t`Send me a morning message`}
        hint={t`One from each farm whose alarms you are sent.`}
        checked={morning.enabled}
        onChange={(enabled) => edit({ enabled })}
      />
      {morning.enabled && (
        <TextField
          label={t`At, by the farm's clock`}
          type="time"
          required
          value={morning.time}
          onChange={(event) => edit({ time: event.target.value })}
        />
      )}
      {settings.morning.enabled && last && <LastResult result={last} />}
    </SettingsForm>
  );
}
