import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { Button } from '../../../ui/button';
import { useLanguage } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { EmailField, NameField, PhoneField, useNewPassword } from '../../kit/fields/account-fields';
import { Form } from '../../kit/forms/form';
import { EntryCard } from './entry-card';

const REDIRECT_MS = 2000;

function Registered(): ReactElement {
  const { t } = useLingui();
  useEffect(() => {
    const toLogin = (): void => navigate('/login', { replace: true, state: history.state });
    const timer = setTimeout(toLogin, REDIRECT_MS);
    return () => clearTimeout(timer);
  }, []);
  return <Notice tone="ok">{t`Registration successful! Redirecting to login...`}</Notice>;
}

interface RegisterFormProps {
  /** An invitation's token. */
  invitation?: string;
  onRegistered: () => void;
}

export function RegisterForm({ invitation, onRegistered }: RegisterFormProps): ReactElement {
  const { t } = useLingui();
  const { session } = useApp();
  const language = useLanguage();
  const action = useAction();
  const newPassword = useNewPassword(t`Password`);

  async function submit(fields: FormData): Promise<void> {
    const password = newPassword.read(fields);
    if (password === null) return;
    const text = (name: string): string => String(fields.get(name));
    const person = { name: text('name'), email: text('email'), phone: text('phone') };
    const registration = { ...person, username: text('username'), password, invitation, language };
    if (await action.run(() => session.register(registration))) onRegistered();
  }

  return (
    <Form onSubmit={submit}>
      <NameField required />
      <TextField
        label={t`Username`}
        name="username"
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
        maxLength={100}
        required
      />
      <EmailField required />
      {newPassword.fields}
      <PhoneField required />
      <ActionError action={action} title={t`Registration failed`} />
      <Button type="submit" variant="primary" busy={action.busy}>
        {action.busy ? t`Registering...` : t`Register`}
      </Button>
    </Form>
  );
}

export function RegisterPage(): ReactElement {
  const { t } = useLingui();
  const [isRegistered, setIsRegistered] = useState(false);
  return (
    <EntryCard
      title={t`Register`}
      subtitle={t`You can log in once an administrator has approved your account.`}
      footer={
        <p>
          {t`Already have an account?`} <Link href="/login" state={history.state}>{t`Login`}</Link>
        </p>
      }
    >
      {isRegistered ? <Registered /> : <RegisterForm onRegistered={() => setIsRegistered(true)} />}
    </EntryCard>
  );
}
