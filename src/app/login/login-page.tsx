import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { type ApiError, toApiError } from '../../store/api-error';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { TextField } from '../../ui/text-field';
import { useApp } from '../app-context';
import { errorText } from '../error-text';
import { useDocumentTitle } from '../shell/document-title';
import './login-page.css';

export function LoginPage(): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError | null>(null);
  useDocumentTitle(t`Login`);

  async function submit(form: HTMLFormElement): Promise<void> {
    const fields = new FormData(form);
    setBusy(true);
    setError(null);
    try {
      await session.logIn(String(fields.get('username')), String(fields.get('password')));
    } catch (cause) {
      setError(toApiError(cause));
    }
    setBusy(false);
  }

  return (
    <form
      className="login-page"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      <div className="login-page-heading">
        <img src="/icon.svg" alt="" width="48" height="48" />
        <h1>{t`Login`}</h1>
        <p>{t`See how the air is in every house.`}</p>
      </div>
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
    </form>
  );
}
