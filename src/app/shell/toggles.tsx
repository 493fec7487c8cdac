import { useLingui } from '@lingui/react/macro';
import { CloudOff, Languages, Moon, Sun } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { LANGUAGE_NAMES } from '../../i18n/language';
import { toApiError } from '../../store/http/api-error';
import { Button } from '../../ui/button';
import { useLanguage, useTheme } from '../../ui/farm-context';
import { useApp } from '../base/app-context';
import { errorText } from '../base/error-text';
import { unsavedText } from '../features/notifications/notice-text';

export function ThemeToggle(): ReactElement {
  const { t } = useLingui();
  const { preferences } = useApp();
  const isDark = useTheme() === 'dark';
  const label = isDark ? t`Switch to light theme` : t`Switch to dark theme`;
  return (
    <Button
      variant="quiet"
      icon={isDark ? Sun : Moon}
      aria-label={label}
      onClick={() => preferences.setTheme(isDark ? 'light' : 'dark')}
    />
  );
}

export function LanguageToggle(): ReactElement {
  const { i18n } = useLingui();
  const { preferences, session, toasts } = useApp();
  const [failed, setFailed] = useState(false);
  const other = useLanguage() === 'en' ? 'ar' : 'en';

  async function choose(): Promise<void> {
    try {
      await preferences.setLanguage(other);
    } catch {
      setFailed(true);
      return;
    }
    setFailed(false);
    // Only a press by someone who is signed in chooses the language of their messages.
    await session.current
      .peek()
      ?.store.client.request('/notifications/settings', {
        method: 'PUT',
        body: { language: other },
      })
      .catch((cause) => {
        toasts.add(unsavedText(preferences.i18n.peek(), toApiError(cause)), 'warning', 10);
      });
  }

  return (
    <Button
      variant="quiet"
      icon={failed ? CloudOff : Languages}
      title={failed ? errorText(i18n, { code: 'network' }) : undefined}
      onClick={choose}
    >
      <span lang={other}>{LANGUAGE_NAMES[other]}</span>
    </Button>
  );
}
