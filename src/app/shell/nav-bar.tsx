import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import { useApp } from '../base/app-context';
import { AlarmBanner } from '../features/alarms/alarm-banner';
import { Bell } from '../features/notifications/bell/bell';
import { NavLinks } from './nav-links';
import { LanguageToggle, ThemeToggle } from './toggles';
import { UserMenu } from './user-menu';
import './nav-bar.css';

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
          {signedIn && <Bell {...signedIn} />}
          {user && <UserMenu user={user} />}
        </div>
      </div>
      {user && <AlarmBanner />}
    </header>
  );
}
