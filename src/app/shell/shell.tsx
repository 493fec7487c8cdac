import { useLingui } from '@lingui/react/macro';
import { type ReactElement, type ReactNode, useLayoutEffect } from 'react';
import { directionOf } from '../../i18n/language';
import { useLanguage, useTheme } from '../../ui/farm-context';
import { useApp } from '../base/app-context';
import { DataGapNotices } from './basic-server-notices';
import { NavBar } from './nav-bar';
import { ToastStack } from './toast-stack';
import './shell.css';

export interface ShellProps {
  children: ReactNode;
}

export function Shell({ children }: ShellProps): ReactElement {
  const { t } = useLingui();
  const language = useLanguage();
  const theme = useTheme();
  const signedIn = useApp().session.current.value;

  useLayoutEffect(() => {
    const page = document.documentElement;
    page.lang = language;
    page.dir = directionOf(language);
    page.style.colorScheme = theme;
  }, [language, theme]);

  return (
    <>
      <a className="shell-skip" href="#main">{t`Skip to content`}</a>
      <NavBar />
      <main id="main" className="shell-main" tabIndex={-1}>
        {signedIn && <DataGapNotices />}
        {children}
      </main>
      <ToastStack />
    </>
  );
}
