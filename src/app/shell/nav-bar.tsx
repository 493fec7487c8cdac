import { useLingui } from '@lingui/react/macro';
import { CloudOff, Languages, Moon, Sun } from 'lucide-react';
import { type ReactElement, useState, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import { LANGUAGE_NAMES } from '../../i18n/language';
import { toApiError } from '../../store/http/api-error';
import { Button } from '../../ui/button';
import { useLanguage, useTheme } from '../../ui/farm-context';
import { useApp } from '../base/app-context';
import { errorText } from '../base/error-text';
import { AlarmBanner } from '../features/alarms/alarm-banner';
import { Bell } from '../features/notifications/bell/bell';
import { unsavedText } from '../features/notifications/notice-text';
import { NavLinks } from './nav-links';
import { UserMenu } from './user-menu';
import './nav-bar.css';

function ThemeToggle(): ReactElement {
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

function LanguageToggle(): ReactElement {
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

const SCROLLED_AFTER_PX = 20;

function watchScroll(onChange: () => void): () => void {
  addEventListener('scroll', onChange, { passive: true });
  return () => removeEventListener('scroll', onChange);
}

export function NavBar(): ReactElement {
  const { t } = useLingui();
  const signedIn = useApp().session.current.value;
  const user = signedIn?.user;
  // In another's farm, every screen says whose.
  const farmName = signedIn?.farmId && signedIn.store.summary.value.data?.farm.name;
  const isScrolled = useSyncExternalStore(watchScroll, () => scrollY > SCROLLED_AFTER_PX);
  return (
    <header className="nav-bar" data-scrolled={isScrolled}>
      <div className="nav-bar-row">
        <Link href="/" className="nav-bar-brand">
          <img src="/icon.svg" alt="" width="32" height="32" />
          <bdi className="nav-bar-name">{farmName || t`Farm Climate`}</bdi>
        </Link>
        <NavLinks role={user?.role} />
        <div className="nav-bar-tools">
          <LanguageToggle />
          <ThemeToggle />
          {signedIn && <Bell key={signedIn.farmId} {...signedIn} />}
          {user && <UserMenu user={user} />}
        </div>
      </div>
      {user && <AlarmBanner />}
    </header>
  );
}
