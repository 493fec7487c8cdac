import { msg } from '@lingui/core/macro';
import { createRoot } from 'react-dom/client';
import { loadAppMessages } from '../i18n/app-messages';
import { browserStorage } from './base/browser-storage';
import { loadPreferences } from './base/preferences';
import { createSession } from './base/session';
import { createToasts } from './base/toasts';
import { createNotifications, NotificationsContext } from './features/notifications/notifications';
import { App } from './shell/app';
import '../ui/font.css';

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
