import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { errorText } from '../../base/error-text';
import { useAction } from '../../kit/actions/use-action';
import { Form } from '../../kit/forms/form';
import { EntryCard } from './entry-card';

/** For someone who was sent here from one of these pages. */
const REASONS: Record<string, MessageDescriptor> = {
  '/table': msg`Please log in to view sensor data`,
  '/devices': msg`Please log in to view your devices`,
};

export function LoginPage(): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const { busy, error, run } = useAction();
  const reason = REASONS[String(history.state?.from).replace(/[?#].*/, '')];
  const submit = (fields: FormData): Promise<boolean> =>
    run(() => session.logIn(String(fields.get('username')), String(fields.get('password'))));

  return (
    <EntryCard
      title={t`Login`}
      subtitle={reason ? i18n._(reason) : t`See how the air is in every house.`}
      footer={
        <>
          <p>
            {t`Don't have an account?`}{' '}
            <Link href="/register" state={history.state}>{t`Register`}</Link>
          </p>
          <p>{t`Locked out? Ask your administrator for a reset link.`}</p>
        </>
      }
    >
      <Form onSubmit={submit}>
        {error && (
          <Notice tone="high" role="alert">
            {errorText(i18n, error, t`Login failed`)}
          </Notice>
        )}
        {!error && session.wasEnded.value && (
          <Notice>{t`You were logged out. Please log in again.`}</Notice>
        )}
        <TextField
          label={t`Username`}
          name="username"
          autoComplete="username"
          autoCapitalize="none"
          spellCheck={false}
          autoFocus
          required
        />
        <TextField
          label={t`Password`}
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
        <Button type="submit" variant="primary" busy={busy}>
          {busy ? t`Logging in...` : t`Login`}
        </Button>
      </Form>
    </EntryCard>
  );
}
