import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useMemo } from 'react';
import type { Farm, FarmChange } from '../../../domain/api/team';
import { createFormats } from '../../../i18n/formats';
import { useFarmStore, useLanguage } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { useTimeZoneOptions } from '../../kit/fields/time-zones';
import { FormRow } from '../../kit/forms/form';
import { SettingsForm } from '../../kit/forms/settings-form';
import { useEdits } from '../../kit/forms/use-edits';
import { Loaded } from '../../kit/page/loaded';

/** Lets a person check the zone against the clock on the wall. */
function TimeInZone({ zone }: { zone: string }): ReactElement {
  const { t } = useLingui();
  const language = useLanguage();
  const formats = useMemo(() => createFormats(language, zone), [language, zone]);
  const time = formats.dateTime(useFarmStore().now.value);
  return <p className="field-note">{t`The time there now: ${time}`}</p>;
}

function FarmForm({ farm }: { farm: Farm }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const { values, changes, isEdited, edit, settle } = useEdits(farm);
  const { name, timezone } = values;
  const zones = useTimeZoneOptions(timezone);

  async function save(): Promise<void> {
    const body: FarmChange = changes;
    await store.client.request('/farm', { method: 'PUT', body });
    await store.refresh();
    settle();
  }

  return (
    <SettingsForm onSave={save} isEdited={isEdited}>
      <FormRow>
        <TextField
          label={t`Farm name`}
          name="name"
          value={name}
          onChange={(event) => edit({ name: event.target.value })}
          maxLength={200}
          required
        />
        <div className="field">
          <Select
            label={t`Time zone`}
            value={timezone}
            options={zones}
            onChange={(chosen) => edit({ timezone: chosen })}
          />
          <TimeInZone zone={timezone} />
        </div>
      </FormRow>
    </SettingsForm>
  );
}

export function FarmSection(): ReactElement {
  const { t } = useLingui();
  return (
    <Loaded resource={useFarmStore().summary.value} failureTitle={t`Unable to Load Data`}>
      {({ farm }) => <FarmForm key={farm.id} farm={farm} />}
    </Loaded>
  );
}
