import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useRef } from 'react';
import { Button } from '../../../ui/button';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { useSuccess } from '../../kit/actions/use-success';
import { useNewPassword } from '../../kit/fields/use-new-password';
import { Form, FormActions } from '../../kit/forms/form';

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
