import { msg } from '@lingui/core/macro';
import type { ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { loadAppMessages } from '../i18n/app-messages';
import { FarmRoot } from '../ui/farm-root';
import { AppContext, type AppServices } from './base/app-context';
import { browserStorage } from './base/browser-storage';
import { loadPreferences } from './base/preferences';
import { createSession } from './base/session';
import { createToasts } from './base/toasts';
import { AcknowledgingHost } from './features/alarms/acknowledge-dialog';
import { createNotifications, NotificationsContext } from './features/notifications/notifications';
import { OpenFarm } from './shell/open-farm';
import { Routes } from './shell/routes';
import { Shell } from './shell/shell';
import '../ui/font.css';

function App({ services }: { services: AppServices }): ReactElement {
  const { session, preferences } = services;
  return (
    <AppContext value={services}>
      <FarmRoot
        className="shell"
        store={session.current.value?.store ?? null}
        i18n={preferences.i18n.value}
        theme={preferences.theme.value}
      >
        <Shell>
          <OpenFarm>
            <AcknowledgingHost>
              <Routes />
            </AcknowledgingHost>
          </OpenFarm>
        </Shell>
      </FarmRoot>
    </AppContext>
  );
}

async function start(container: HTMLElement): Promise<void> {
  const storage = browserStorage();
  const notifications = createNotifications(storage);
  const session = createSession(storage, Date.now(), {
    checkIntervalSeconds: () => notifications.settings.current.peek().checkInterval,
    onLogOut: notifications.push.unbind,
  });
  void session.checkUser();
  const preferences = await loadPreferences(storage, loadAppMessages, navigator.languages);
  const toasts = createToasts();
  createRoot(container).render(
    <NotificationsContext value={notifications}>
      <App services={{ session, preferences, toasts }} />
    </NotificationsContext>,
  );
  await notifications.browser.install(() => {
    toasts.add(preferences.i18n.peek()._(msg`App update available`), 'info', 10);
  });
}

const container = document.getElementById('root');
if (container) void start(container);
