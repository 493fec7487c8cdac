import { useLingui } from '@lingui/react/macro';
import { Menu, X } from 'lucide-react';
import { type ReactElement, useSyncExternalStore } from 'react';
import { Link, useLocation } from 'wouter';
import { Button } from '../../ui/button';
import { useApp } from '../app-context';
import { SCREENS } from '../screens';
import { mayOpen } from '../session/access';
import { useDisclosure } from './disclosure';
import { LanguageToggle, ThemeToggle } from './toggles';
import { UserMenu } from './user-menu';
import './nav-bar.css';

const SCROLLED_AFTER_PX = 20;

function watchScroll(onChange: () => void): () => void {
  addEventListener('scroll', onChange, { passive: true });
  return () => removeEventListener('scroll', onChange);
}

function NavLinks({ role }: { role: string | undefined }): ReactElement {
  const { t, i18n } = useLingui();
  const [currentPath] = useLocation();
  const menu = useDisclosure<HTMLElement>();
  return (
    <nav className="nav-bar-nav" ref={menu.ref}>
      <Button
        className="nav-bar-opener"
        variant="quiet"
        icon={menu.isOpen ? X : Menu}
        aria-label={t`Menu`}
        aria-expanded={menu.isOpen}
        onClick={menu.toggle}
      />
      <div className="nav-bar-links" data-open={menu.isOpen}>
        {SCREENS.map(
          ({ path, access, link }) =>
            link &&
            mayOpen(access, role) && (
              <Link
                key={path}
                href={path}
                className="nav-bar-link"
                aria-current={path === currentPath ? 'page' : undefined}
                onClick={menu.close}
              >
                <link.icon />
                {i18n._(link.label)}
              </Link>
            ),
        )}
      </div>
    </nav>
  );
}

export function NavBar(): ReactElement {
  const { t } = useLingui();
  const user = useApp().session.current.value?.user;
  const isScrolled = useSyncExternalStore(watchScroll, () => scrollY > SCROLLED_AFTER_PX);
  return (
    <header className="nav-bar" data-scrolled={isScrolled}>
      <div className="nav-bar-row">
        <Link href="/" className="nav-bar-brand">
          <img src="/icon.svg" alt="" width="32" height="32" />
          <span className="nav-bar-name">{t`Farm Climate`}</span>
        </Link>
        <NavLinks role={user?.role} />
        <div className="nav-bar-tools">
          <LanguageToggle />
          <ThemeToggle />
          {user && <UserMenu user={user} />}
        </div>
      </div>
    </header>
  );
}
