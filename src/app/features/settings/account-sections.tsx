import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useRef } from 'react';
import type { User } from '../../../domain/api/auth';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useSuccess } from '../../kit/actions/use-action';
import { EmailField, NameField, PhoneField, useNewPassword } from '../../kit/fields/account-fields';
import { Form, FormActions, FormRow } from '../../kit/forms/form';
import { SettingsForm } from '../../kit/forms/settings-form';
import { changedFields } from '../../kit/forms/use-edits';
import { Loaded } from '../../kit/page/loaded';

function ProfileForm({ user }: { user: User }): ReactElement {
  const { t } = useLingui();
  const { session } = useApp();
  const store = useFarmStore();

  const shown = useRef<Partial<User>>(user);

  // The first admin starts with no address or phone, and may leave them blank.
  async function save(fields: FormData): Promise<void> {
    const typed = Object.fromEntries([...fields].filter(([, value]) => value !== ''));
    const body = changedFields(shown.current, typed);
    await store.client.request('/auth/profile', { method: 'PUT', body });
    shown.current = typed;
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

export function PasswordSection(): ReactElement {
  const { t } = useLingui();
  const { session } = useApp();
  const form = useRef<HTMLFormElement>(null);
  const action = useAction();
  const tellSuccess = useSuccess();
  const newPassword = useNewPassword(t`New Password`);

  async function submit(fields: FormData): Promise<void> {
    const new_password = newPassword.read(fields);
    if (new_password === null) return;
    const change = { current_password: String(fields.get('current')), new_password };
    if (!(await action.run(() => session.changePassword(change)))) return;
    form.current?.reset();
    tellSuccess(t`Password changed`);
  }

  return (
    <Form ref={form} onSubmit={submit}>
      {/* Tells a password manager whose password this is. */}
      <input
        hidden
        readOnly
        autoComplete="username"
        value={session.current.value?.user.username ?? ''}
      />
      <TextField
        label={t`Current Password`}
        name="current"
        type="password"
        autoComplete="current-password"
        required
      />
      {newPassword.fields}
      <ActionError action={action} title={t`Failed to change the password`} />
      <FormActions>
        <Button type="submit" variant="primary" busy={action.busy}>{t`Change Password`}</Button>
      </FormActions>
    </Form>
  );
}
