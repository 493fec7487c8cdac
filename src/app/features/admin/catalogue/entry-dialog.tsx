import { useLingui } from '@lingui/react/macro';
import { type ChangeEvent, type ReactElement, useState } from 'react';
import type { User } from '../../../../domain/api/auth';
import type { CatalogueEntry } from '../../../../domain/api/catalogue';
import { DEFAULT_MANUFACTURER } from '../../../../domain/devices/devices';
import { useFarmStore } from '../../../../ui/farm-context';
import { Notice } from '../../../../ui/notice';
import { Select } from '../../../../ui/select';
import { TextField } from '../../../../ui/text-field';
import { Only } from '../../../base/access';
import { ActionError } from '../../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../../kit/actions/use-action';
import { Dialog } from '../../../kit/dialogs/dialog';
import { TextArea } from '../../../kit/fields/text-area';
import { Form, FormRow } from '../../../kit/forms/form';
import { SaveActions } from '../../../kit/forms/settings-form';
import { useEdits } from '../../../kit/forms/use-edits';
import { CATALOGUE_PATH, entryPath } from './catalogue-path';

interface ReserveFieldProps {
  /** A user's id, or empty for anyone. */
  value: string;
  onChange: (userId: string) => void;
}

function ReserveField({ value, onChange }: ReserveFieldProps): ReactElement {
  const { t } = useLingui();
  const users = useFarmStore().resource<{ users: User[] }>('/auth/users').value.data?.users ?? [];
  const options = users.map(({ id, username }) => ({ value: id, label: username }));
  // Until the users are known, a reserved serial must not look free.
  if (value && !users.some(({ id }) => id === value)) options.push({ value, label: t`Reserved` });
  return (
    <Select
      label={t`Reserved for`}
      value={value}
      options={[{ value: '', label: t`Nobody: any user may add it` }, ...options]}
      onChange={onChange}
    />
  );
}

interface EntryDialogProps {
  /** The entry to edit. Without one, a serial is added. */
  entry?: CatalogueEntry;
  onClose: () => void;
}

export function EntryDialog({ entry, onClose }: EntryDialogProps): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const announce = useAnnounce();
  const action = useAction();
  const { values, changes, edit } = useEdits({
    device_serial: entry?.device_serial ?? '',
    device_model: entry?.device_model ?? '',
    manufacturer: entry?.manufacturer ?? DEFAULT_MANUFACTURER,
    batch_number: entry?.batch_number,
    manufacturing_date: entry?.manufacturing_date?.slice(0, 10),
    reserved_for: entry?.reserved_for,
    notes: entry?.notes,
  });
  const [isIncomplete, setIncomplete] = useState(false);

  async function save(): Promise<void> {
    const lacksField = !values.device_serial.trim() || !values.device_model.trim();
    setIncomplete(lacksField);
    if (lacksField) return;
    if (entry) await client.request(entryPath(entry.id), { method: 'PUT', body: changes });
    else await client.request(CATALOGUE_PATH, { method: 'POST', body: values });
    announce(entry ? t`Device updated successfully!` : t`Device added successfully!`);
    onClose();
  }

  const field = (name: keyof typeof values, maxLength: number) => ({
    name,
    maxLength,
    value: values[name] ?? '',
    autoComplete: 'off',
    onChange: ({ target }: ChangeEvent<{ value: string }>) => edit({ [name]: target.value }),
  });

  return (
    <Dialog title={entry ? t`Edit Device` : t`Add New Device`} onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <FormRow>
          <TextField
            label={t`Device Serial`}
            aria-required
            disabled={Boolean(entry)}
            dir="ltr"
            spellCheck={false}
            {...field('device_serial', 100)}
          />
          <TextField label={t`Model`} aria-required {...field('device_model', 100)} />
        </FormRow>
        <TextField label={t`Manufacturer`} {...field('manufacturer', 200)} />
        <FormRow>
          <TextField label={t`Batch Number`} {...field('batch_number', 100)} />
          <TextField
            label={t`Manufacturing Date`}
            type="date"
            {...field('manufacturing_date', 10)}
            max="9999-12-31"
          />
        </FormRow>
        <Only may="manage-serials">
          <ReserveField
            value={values.reserved_for ?? ''}
            onChange={(id) => edit({ reserved_for: id || null })}
          />
        </Only>
        <TextArea label={t`Notes`} rows={2} {...field('notes', 2000)} />
        {isIncomplete && (
          <Notice tone="high" role="alert" title={t`Serial and model are required`} />
        )}
        <ActionError action={action} title={t`Failed to save device`} />
        <SaveActions
          label={entry ? undefined : t`Add Device`}
          busy={action.busy}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}
