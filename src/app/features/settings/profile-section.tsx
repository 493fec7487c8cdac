import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { User } from '../../../domain/api/auth';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { EmailField, NameField, PhoneField } from '../../kit/fields/person-fields';
import { FormRow } from '../../kit/forms/form';
import { SettingsForm } from '../../kit/forms/settings-form';
import { Loaded } from '../../kit/page/loaded';

function ProfileForm({ user }: { user: User }): ReactElement {
  const { t } = useLingui();
  const { session } = useApp();
  const store = useFarmStore();

  // The first admin starts with no address or phone, and may leave them blank.
  async function save(fields: FormData): Promise<void> {
    const body = Object.fromEntries([...fields].filter(([, value]) => value !== ''));
    await store.client.request('/auth/profile', { method: 'PUT', body });
    await Promise.all([session.checkUser(), store.refresh()]);
  }

  return (
    <SettingsForm onSave={save}>
      <FormRow>
        <NameField defaultValue={user.name} required />
        <TextField label={t`Username`} value={user.username} disabled />
      </FormRow>
      <FormRow>
        <EmailField defaultValue={user.email} required={user.email !== ''} />
        <PhoneField defaultValue={user.phone} required={user.phone !== ''} />
      </FormRow>
    </SettingsForm>
  );
}

export function ProfileSection(): ReactElement {
  const { t } = useLingui();
  const account = useFarmStore().resource<{ user?: User }>('/auth/verify').value;
  return (
    <Loaded resource={account} failureTitle={t`Unable to Load Data`}>
      {({ user }) => user && <ProfileForm key={user.id} user={user} />}
    </Loaded>
  );
}
