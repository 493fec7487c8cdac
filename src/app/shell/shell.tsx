import { useLingui } from '@lingui/react/macro';
import { type ReactElement, type ReactNode, useEffect, useLayoutEffect } from 'react';
import { useLocation } from 'wouter';
import { deviceName } from '../../i18n/device-name';
import { isolateName } from '../../i18n/isolate';
import { directionOf } from '../../i18n/language';
import { formatNumber } from '../../i18n/numbers';
import { dataGapsOf } from '../../store/adapting-client';
import { useFarmStore, useLanguage, useTheme } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { useApp } from '../base/app-context';
import { guardDoublePress } from '../base/double-press';
import { guardUnsavedForms } from '../base/unsaved-forms';
import { ReachNotice } from '../features/notifications/reach-notice';
import { lazySection } from '../kit/page/screen-boundary';
import { NavBar } from './nav-bar';
import { ToastStack } from './toast-stack';
import './shell.css';

const SupportNotice = lazySection(async () => (await import('./support-notice')).SupportNotice);

function WhileSupporting(): ReactElement | null {
  return useFarmStore().summary.value.data?.support_until ? <SupportNotice /> : null;
}

/** Says where the server leaves the screens short of the truth. */
function DataGapNotices(): ReactElement | null {
  const { t, i18n } = useLingui();
  const [path] = useLocation();
  const { defaulted, rowCap } = dataGapsOf(useFarmStore().summary.value.data);
  const names = defaulted
    .map((one) => isolateName(i18n, deviceName(i18n, { ...one, device_name: one.name })))
    .join(' · ');
  const isCut = path === '/table' && rowCap !== null;
  const cap = isCut ? formatNumber(rowCap) : '';
  if (!names && !isCut) return null;
  return (
    <div className="shell-notices">
      {names && (
        <Notice tone="warn" role="status" title={t`Using the default limits`}>
          {t`The limits of these devices could not be loaded: ${names}`}
        </Notice>
      )}
      {isCut && (
        <Notice tone="unknown" role="note">
          {t`Without a start date, only the newest ${cap} readings of each device are shown and exported.`}
        </Notice>
      )}
    </div>
  );
}

interface ShellProps {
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

  const question = t`Your changes are not saved. Leave without saving them?`;
  useEffect(guardDoublePress, []);
  useEffect(() => guardUnsavedForms(question), [question]);

  return (
    <>
      <a className="shell-skip" href="#main">{t`Skip to content`}</a>
      <NavBar />
      <main id="main" className="shell-main" tabIndex={-1}>
        {signedIn && <WhileSupporting />}
        {signedIn && <DataGapNotices />}
        {signedIn && <ReachNotice />}
        {children}
      </main>
      <ToastStack />
    </>
  );
}
