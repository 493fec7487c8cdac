import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { LinkHolder } from '../../../domain/api/auth';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { Spinner } from '../../../ui/spinner';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { errorText } from '../../base/error-text';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { useNewPassword } from '../../kit/fields/account-fields';
import { Form } from '../../kit/forms/form';
import { EntryCard } from './entry-card';
import { useLinkCheck, useLinkToken } from './use-link';

function ResetForm({ token, username, refusal }: LinkHolder & { token: string }): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const action = useAction();
  const newPassword = useNewPassword(t`New Password`);
  const [isDone, setIsDone] = useState(false);

  async function submit(fields: FormData): Promise<void> {
    const password = newPassword.read(fields);
    if (password === null) return;
    const body = { token, password };
    if (await action.run(() => session.postAnonymously('/auth/reset-password', body)))
      setIsDone(true);
  }

  if (isDone && refusal) {
    return (
      <Notice tone="warn" title={t`Your password is changed.`}>
        {errorText(i18n, { code: refusal })}
      </Notice>
    );
  }
  if (isDone)
    return <Notice tone="ok">{t`Your password is changed. You can log in with it now.`}</Notice>;
  return (
    <Form onSubmit={submit}>
      <TextField label={t`Username`} value={username} autoComplete="username" readOnly />
      {newPassword.fields}
      <ActionError action={action} title={t`Failed to change the password`} />
      <Button type="submit" variant="primary" busy={action.busy}>{t`Change Password`}</Button>
    </Form>
  );
}

/** Tells of a dead link before the person has chosen a password. */
function CheckedLink({ token }: { token: string }): ReactElement {
  const { i18n } = useLingui();
  const answer = useLinkCheck<LinkHolder>('/auth/check-reset-link', token, 'invalid_reset_link');

  if (!answer) return <Spinner />;
  if ('username' in answer) return <ResetForm token={token} {...answer} />;
  return (
    <Notice tone="high" role="alert">
      {errorText(i18n, answer)}
    </Notice>
  );
}

export function ResetPage(): ReactElement {
  const { t } = useLingui();
  const token = useLinkToken();
  return (
    <EntryCard
      title={t`Choose a new password`}
      footer={<Link href="/login">{t`Go to login`}</Link>}
    >
      <CheckedLink key={token} token={token} />
    </EntryCard>
  );
}
